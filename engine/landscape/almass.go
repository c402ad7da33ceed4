package landscape

import (
	"alma/engine/files"
	"alma/engine/formats/almass"
	"alma/engine/landscape/cover"
	"alma/engine/param"
)

// ALMaSS describes a map in ALMaSS's files.
type ALMaSS struct {
	Raster    param.File    `doc:"The polygon of each square metre (MAP_MAP_FILE)" files:".lsb"`
	Polygons  param.File    `doc:"Each polygon's type, farm and soil (MAP_POLY_FILE)" files:".txt"`
	Chameleon cover.Habitat `doc:"What polygons of the type 150 are (MAP_CHAMELEON_REPLACE_NUM)" default:"mown grass strip"`
}

var lastALMaSS files.Cache[ALMaSS, cover.Map]

func (a ALMaSS) load() (*cover.Map, error) {
	return lastALMaSS.Get(a, []string{string(a.Raster), string(a.Polygons)}, func() (*cover.Map, error) {
		polygons, err := almass.ReadPolygons(string(a.Polygons), a.Chameleon)
		if err != nil {
			return nil, err
		}
		return almass.ReadMap(string(a.Raster), polygons)
	})
}
