package landscape

import (
	"alma/engine"
	"alma/engine/landscape/cover"
)

// Generated describes a map that is made up to fill the site.
type Generated struct{}

func (Generated) load(site *engine.Site) (*cover.Map, error) {
	raster, err := cover.NewRaster(int(site.Width), int(site.Height))
	if err != nil {
		return nil, err
	}
	for y := range raster.Rows {
		raster.Rows[y] = []cover.Run{{End: int32(raster.Width)}}
	}
	m := &cover.Map{Raster: raster, Polygons: []cover.Polygon{{Soil: cover.LoamySand, Margin: cover.NoMargin}}}
	m.Measure()
	return m, nil
}
