package sortie

import (
	"math"
	"slices"

	"alma/engine"
	"alma/engine/forest/growth"
	"alma/engine/forest/light"
	"alma/engine/param"
)

func init() {
	irregular[light.MapKind] = (*importer).nameLightMap
	irregular[light.PointsKind] = (*importer).readLightPoints
	irregular[light.SkyKind] = (*importer).skipMidnightSun
}

// lightAroundGrowth tells whether light is worked out both above and below growth.
func lightAroundGrowth(list []listed) bool {
	isLight := func(b listed) bool { return b.kind.Family == light.Family }
	grows := slices.IndexFunc(list, func(b listed) bool { return b.kind.Family == growth.Family })
	return grows >= 0 && slices.ContainsFunc(list[:grows], isLight) && slices.ContainsFunc(list[grows:], isLight)
}

func (im *importer) skipMidnightSun(c *engine.Component, _ *element) {
	const polarCircle = 66.5
	if math.Abs(im.project.Site.Latitude) > polarCircle {
		c.Params.(*light.Sky).SkipMidnightSun = true
		im.note("Days on which the sun does not set give no direct light, as in SORTIE-ND. Set %s.skip_midnight_sun to false to count them.", c.Path())
	}
}

// nameLightMap numbers a map's grid as its element is numbered.
func (im *importer) nameLightMap(c *engine.Component, values *element) {
	c.Params.(*light.Map).Grid += " " + values.name[len("GLIMapCreator"):]
}

func (im *importer) readLightPoints(c *engine.Component, values *element) {
	b := c.Params.(*light.Points)
	b.File = im.outputName(values.find("li_GLIPointsFilename"), b.File)
	// The points stand in the behavior's element or in a list inside it.
	for _, list := range append([]*element{values}, values.children...) {
		for e := range list.all("li_GLIPoint") {
			number := func(attribute string) float64 {
				v, err := param.ParseReal(e.attribute(attribute))
				im.report(e.use(), err)
				return v
			}
			im.comesFrom(param.RowKey(c.Path()+".points", len(b.Points), ""), e)
			b.Points = append(b.Points, light.Point{X: number("x"), Y: number("y"), Height: number("h")})
		}
	}
}
