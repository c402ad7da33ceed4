package sortie

import (
	"alma/engine"
	"alma/engine/forest/light"
)

func init() {
	irregular[light.MapKind] = (*importer).nameLightMap
}

// nameLightMap numbers a map's grid as its element is numbered.
func (im *importer) nameLightMap(c *engine.Component, values *element) {
	c.Params.(*light.Map).Grid += " " + values.name[len("GLIMapCreator"):]
}
