package sortie

import (
	"maps"
	"slices"

	"alma/engine"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/report/sortieout"
)

// fitToRun sets the project up once, to learn which grids and members its behaviors have. It takes
// the others out of the tree map and the detailed output: SORTIE-ND keeps some as scratch space that Alma does without.
func (im *importer) fitToRun() {
	isDetail := func(c *engine.Component) bool { return c.Kind == sortieout.DetailKind }
	i := slices.IndexFunc(im.project.Behaviors, isDetail)
	mapped := im.stand.Map
	hasMembers := slices.ContainsFunc(mapped, func(tree forest.MappedTree) bool { return len(tree.Members) > 0 })
	if i < 0 && len(im.project.Grids) == 0 && !hasMembers {
		return
	}
	bare := *im.project
	bare.Behaviors = slices.DeleteFunc(slices.Clone(bare.Behaviors), isDetail)
	im.stand.Map, bare.Grids = nil, nil
	for _, spec := range im.project.Grids {
		plain := *spec
		plain.PackageMembers, plain.Packages = nil, nil
		bare.Grids = append(bare.Grids, &plain)
	}
	sim, err := engine.Build(&bare, engine.Options{Threads: 1})
	if im.stand.Map = mapped; err != nil {
		return // for Check to report
	}
	im.keepKnownMembers(sim.Populations()[0].Individuals())
	for _, spec := range im.project.Grids {
		g := sim.Grid(spec.Name)
		if _, packageMembers := sortieout.GridLabels(g); !g.Adopted {
			im.note("No behavior of this file uses the grid %s.", spec.Name)
		} else if len(spec.Packages) > 0 && len(packageMembers) == 0 {
			im.note("No behavior of this file uses the packages of the grid %s.", spec.Name)
		}
	}
	if i < 0 {
		return
	}
	detail := im.project.Behaviors[i].Params.(*sortieout.Detail)
	if absent := keepRecordable(detail, sim); len(absent) > 0 {
		im.note("Left out of %s, because this run does not have them: %s.", detail.File, brief(absent, longList))
	}
	if len(detail.Trees)+len(detail.Grids) == 0 {
		im.note("Output has no trees and no grids to record, so it is left out.")
		im.project.Behaviors = bare.Behaviors
	}
}

// keepKnownMembers drops from the tree map what no behavior gives trees, such as a column of remarks.
func (im *importer) keepKnownMembers(trees *pop.Table) {
	var names, unused []string
	for _, m := range trees.Members() {
		names = append(names, m.Name())
	}
	unknown := map[string]bool{}
	for _, label := range slices.Sorted(maps.Keys(im.members)) {
		name := im.members[label]
		if _, err := param.Match("", name, names); err != nil && !slices.Contains([]string{"", "x", "y"}, name) {
			unknown[name], unused = true, append(unused, label)
		}
	}
	if len(unused) == 0 {
		return
	}
	im.note("No behavior of this file gives trees these members, so the tree map's values are not used: %s.", brief(unused, longList))
	for i, tree := range im.stand.Map {
		im.stand.Map[i].Members = slices.DeleteFunc(tree.Members, func(v forest.MemberValue) bool { return unknown[v.Name] })
	}
}

func keepRecordable(detail *sortieout.Detail, sim *engine.Simulation) (absent []string) {
	// keep reports whether a list that named members still does.
	keep := func(owner string, wanted *param.Names, labels []string) bool {
		*wanted = slices.DeleteFunc(*wanted, func(name string) bool {
			_, err := param.Match("", name, labels)
			if err != nil {
				absent = append(absent, name+" of "+owner)
			}
			return err != nil
		})
		return len(*wanted) > 0
	}
	labels := sortieout.TreeLabels(sim.Populations()[0].(*forest.Trees), sim.Project())
	var trees []sortieout.TreeRecord
	for _, r := range detail.Trees {
		if len(r.Members) == 0 || keep("trees", &r.Members, labels) {
			trees = append(trees, r)
		}
	}
	var grids []sortieout.GridRecord
	for _, r := range detail.Grids {
		g := sim.Grid(r.Grid)
		if g == nil {
			absent = append(absent, "the grid "+r.Grid)
			continue
		}
		cells, packages := sortieout.GridLabels(g)
		all := len(r.Members)+len(r.PackageMembers) == 0
		if ofCells, ofPackages := keep(r.Grid, &r.Members, cells), keep(r.Grid+"'s packages", &r.PackageMembers, packages); all || ofCells || ofPackages {
			grids = append(grids, r)
		}
	}
	detail.Trees, detail.Grids = trees, grids
	return absent
}
