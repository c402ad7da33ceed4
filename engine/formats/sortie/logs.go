package sortie

import (
	"fmt"
	"math"
	"slices"

	"alma/engine"
	"alma/engine/forest/substrate"
	"alma/engine/param"
)

func init() { irregular[substrate.DetailedKind] = readLogs }

// readLogs gathers the elements of each kind of log into a row, up to the highest species group in use.
func readLogs(im *importer, c *engine.Component, values *element) {
	groups := int64(0)
	for e := range values.find("su_logSpGroupAssignment").all("su_lsgaVal") {
		group, _ := param.ParseWhole(e.text) // reported with the species' group
		groups = min(max(groups, group), substrate.Groups)
	}
	detailed := c.Params.(*substrate.Detailed)
	for group := 1; group <= int(groups); group++ {
		for size, sizeName := range []string{"Small", "Large"} {
			for class := 1; class <= substrate.Classes; class++ {
				log := substrate.Log{Group: group, Size: substrate.Size(size), Class: class}
				kind := fmt.Sprintf("SpGroup%d%sDecayClass%d", group, sizeName, class)
				read := func(column, name string) float64 {
					key, e := param.RowKey(c.Path()+".logs", len(detailed.Logs), column), values.find(name)
					if e == nil {
						im.project.Origin.Places[key] = im.place(values) + " lacks <" + name + ">"
						return math.NaN()
					}
					im.comesFrom(key, e)
					return im.real(e)
				}
				log.Alpha, log.Beta = read("alpha", "su_log"+kind+"DecayAlpha"), read("beta", "su_log"+kind+"DecayBeta")
				log.Initial, log.PartialCut = read("initial", "su_initialLog"+kind), read("partial_cut", "su_partialCutLog"+kind)
				log.GapCut, log.ClearCut = read("gap_cut", "su_gapCutLog"+kind), read("clear_cut", "su_clearCutLog"+kind)
				detailed.Logs = append(detailed.Logs, log)
			}
		}
	}
	im.dropGrid("detailedsubstratecalcs")
	for e := range im.root.all("grid") {
		if e.attribute("gridName") == "DetailedSubstrate" && e.child("ma_v").child("pkg") != nil {
			im.note("The map of DetailedSubstrate counts as new cover; the ages in its packages are not used.")
		}
	}
}

// dropGrid takes a working grid of SORTIE-ND, which Alma lacks, out of the file's maps and output.
func (im *importer) dropGrid(name string) {
	named := func(e *element) bool { return (e.is("grid") || e.is("ou_gridInfo")) && e.attribute("gridName") == name }
	for _, parent := range []*element{im.root, im.root.child("Output")} {
		if parent != nil && slices.ContainsFunc(parent.children, named) {
			parent.children = slices.DeleteFunc(parent.children, named)
			im.note("Alma has no grid %s, so what <%s> says of it is not used.", name, parent.name)
		}
	}
}
