package landscape

import (
	"cmp"
	"fmt"
	"math"

	"alma/engine"
	"alma/engine/formats/gis"
	"alma/engine/landscape/cover"
	"alma/engine/param"
)

// unsetLatitude is the site's default.
const unsetLatitude = 45

// place gives the site the map's place and edges, and returns notes on what that changed.
func (g GIS) place(m *cover.Map, site *engine.Site) (notes []string, err error) {
	const noticeable = 0.5 // degrees
	site.Easting, site.Northing, site.CRS = m.Easting, m.Northing, cmp.Or(m.CRS, site.CRS)
	if site.Edges != g.Edges {
		site.Edges = g.Edges
		notes = append(notes, fmt.Sprintf("The edges are %s, as landscape.gis.edges says; site.edges is not used.", g.Edges.Choices()[g.Edges]))
	}
	latitude, known := gis.Latitude(site.CRS, m.Easting+site.Width/2, m.Northing+site.Height/2)
	switch {
	case known && math.Abs(latitude-site.Latitude) > noticeable:
		notes = append(notes, fmt.Sprintf("The latitude is %g°, by the map's coordinates; site.latitude, %g°, is not used.", latitude, site.Latitude))
		site.Latitude = latitude
	case !known && site.Latitude == unsetLatitude:
		err = param.Problemf("file", "the map's coordinates do not tell its latitude, which decides day length and growth, "+
			"and site.latitude still has its default; enter it there (%d.01 if it is %[1]d)", unsetLatitude)
	case !known:
		notes = append(notes, fmt.Sprintf("The map's coordinates do not tell its latitude, so it is site.latitude, %g°.", site.Latitude))
	}
	return notes, err
}
