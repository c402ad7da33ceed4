package sortie

import (
	"alma/engine"
	"alma/engine/forest/light"
	"alma/engine/param"
)

func init() {
	irregular[light.MapKind] = (*importer).nameLightMap
	irregular[light.PointsKind] = (*importer).readLightPoints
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
