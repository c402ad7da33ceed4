package sortie

import (
	"alma/engine"
	"alma/engine/forest/disturbance"
	"alma/engine/param"
)

func init() { irregular[disturbance.SelectionKind] = (*importer).readSelection }

func (im *importer) readSelection(c *engine.Component, values *element) {
	selection := c.Params.(*disturbance.Selection)
	im.required(values, "sha_CutRange")
	for e := range values.all("sha_CutRange") {
		value := func(name string) float64 { return im.real(im.required(e, name)) }
		im.comesFrom(param.RowKey(c.Path()+".targets", len(selection.Targets), ""), e)
		selection.Targets = append(selection.Targets, disturbance.Target{From: value("sha_loDBH"), To: value("sha_hiDBH"), BasalArea: value("sha_target_BA")})
	}
}
