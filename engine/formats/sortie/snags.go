package sortie

import (
	"encoding/xml"

	"alma/engine"
	"alma/engine/forest/mortality"
	"alma/engine/forest/snag"
	"alma/engine/param"
)

func init() {
	irregular[mortality.WeibullSnagKind] = (*importer).spreadSnagSizes
	irregular[snag.DecayKind] = (*importer).readDecayClasses
}

// spreadSnagSizes gives every species the size limits that older files hold only once.
func (im *importer) spreadSnagSizes(_ *engine.Component, values *element) {
	for _, name := range []string{"mo_snagSizeClass1", "mo_snagSizeClass2"} {
		if once := values.find(name); once != nil && values.find(name+"DBH") == nil {
			im.forEverySpecies(once, name+"DBH")
		}
	}
}

// forEverySpecies rewrites a single value as a list by species with the given name.
func (im *importer) forEverySpecies(e *element, name string) {
	for _, species := range im.project.Species {
		attribute := xml.Attr{Name: xml.Name{Local: "species"}, Value: species}
		e.children = append(e.children, &element{name: e.name, text: e.text, line: e.line, attributes: []xml.Attr{attribute}})
	}
	e.name = name
}

func (im *importer) readDecayClasses(c *engine.Component, values *element) {
	decay := c.Params.(*snag.Decay)
	for e := range values.find("sd_snagDecompInitialClasses").use().all("sd_idVals") {
		species, _ := im.species(e, e.attribute("whatSpecies"))
		row := snag.InitialClass{Species: param.Species(species), UpTo: im.classLimit(e, e.attribute("whatSizeClass"))}
		for class := range im.root.find("tr_sizeClasses").all("tr_sizeClass") {
			if limit := im.classLimit(class, class.attribute("sizeKey")); limit < row.UpTo {
				row.Above = max(row.Above, limit)
			}
		}
		shares := []*float64{&row.Class1, &row.Class2, &row.Class3, &row.Class4, &row.Class5}
		for share := range e.all("sd_id") {
			*shares[im.whole(share, share.attribute("decayClass"), 1, int64(len(shares)))-1] = im.real(share)
		}
		im.comesFrom(param.RowKey(c.Path()+".initial", len(decay.Initial), ""), e)
		decay.Initial = append(decay.Initial, row)
	}
}
