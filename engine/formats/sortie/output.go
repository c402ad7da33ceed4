package sortie

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/pop"
	"alma/engine/report"
)

// readOutput turns the detailed output into tables. Each records as often as its most frequent part.
func (im *importer) readOutput(output *element) {
	im.note("Output feeds trees.csv and grids.csv, with all members of the living and of snags; the .gz.tar file is not written.")
	var treesEvery, gridsEvery report.Interval
	apply := make(pop.Scope, len(im.project.Species))
	for e := range output.all("ou_treeInfo") {
		if species, stage, ok := im.target(e); ok {
			apply[species] |= pop.Only(stage) & report.TreeTableKind.Targets.Allowed
			treesEvery = im.sooner(treesEvery, e)
		}
	}
	if apply.Stages() != 0 {
		c := im.project.AddBehavior(report.TreeTableKind, report.TreeTableKind.Name)
		c.Apply, c.Params.(*report.TreeTable).Every = apply, treesEvery
	}
	var grids *engine.Component
	for e := range output.all("ou_gridInfo") {
		if grids == nil {
			grids = im.project.AddBehavior(report.GridTableKind, report.GridTableKind.Name)
			im.comesFrom(grids.Path(), e)
		}
		table := grids.Params.(*report.GridTable)
		gridsEvery = im.sooner(gridsEvery, e)
		table.Every, table.Grids = gridsEvery, append(table.Grids, e.attribute("gridName"))
	}
}

func (im *importer) sooner(every report.Interval, info *element) report.Interval {
	steps := int64(1)
	if e := info.child("ou_saveFreq"); e != nil {
		steps = im.whole(e, e.text, 1, int64(clock.Longest/im.stand.Step))
	}
	if this := report.Interval(clock.Span(steps) * im.stand.Step); every == 0 || this < every {
		return this
	}
	return every
}
