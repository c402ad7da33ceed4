package sortieout

import (
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/forest"
	"alma/engine/forest/mortality"
	"alma/engine/forest/nci"
	"alma/engine/forest/snag"
	"alma/engine/pop"
)

// The names of values that SORTIE-ND keeps as members of trees, and Alma works out or keeps apart.
const (
	crownRadius = "crown_radius"
	crownDepth  = "crown_depth"
	whyDead     = "why_dead"
	deathMark   = "dead"
)

// treeLabels pairs SORTIE-ND's labels with Alma's names, in the order in which SORTIE-ND numbers
// them when the behaviors stand in their usual order. Snag decay adds dead where no mortality has.
var treeLabels = []struct{ label, name string }{
	{"X", "x"}, {"Y", "y"}, {"Diam10", "diam10"}, {"DBH", "dbh"}, {"Height", "height"},
	{"Crown Radius", crownRadius}, {"Crown Depth", crownDepth}, {"Age", "snag_age"}, {"Why dead", whyDead},
	{"stm_dmg", forest.DamageMember}, {"YearsInfested", nci.InfestationMember}, {"Light", "light"}, {"Growth", "growth"}, {"ylr", "ylr"}, {"yls", "yls"}, {"dead", deathMark},
	{"SnagDecayClass", snag.ClassMember}, {"dead", deathMark}, {"NewBreakHeight", snag.NewBreakMember}, {"Fall", snag.FallMember},
	{"SnagOldBreakHeight", snag.OldBreakMember},
	{"Volume", "volume"}, {"Biomass", "biomass"}, {"Carbon", "carbon"}, {"Tree Age", "tree_age"},
}

// MemberName returns Alma's name for a tree member of SORTIE-ND, and whether a tree map can set it.
func MemberName(label string) (name string, settable bool) {
	name = label
	for _, known := range treeLabels {
		if strings.EqualFold(known.label, label) {
			name = known.name
		}
	}
	return name, !slices.Contains([]string{crownRadius, crownDepth, whyDead, deathMark}, name)
}

// treeMember is a member with the trees that have it.
type treeMember struct {
	member
	scope pop.Scope
}

// treeMembers lists SORTIE-ND's members that the run has, then those that only Alma has.
func treeMembers(trees *forest.Trees, p *engine.Project) []treeMember {
	var mortal, decaying pop.Scope
	for _, c := range p.Behaviors {
		switch c.Kind.Family {
		case mortality.Family:
			mortal = mortal.Union(c.Apply)
		case snag.Family:
			decaying = decaying.Union(c.Apply)
		}
	}
	var all []treeMember
	add := func(name string, t valueType, scope pop.Scope) {
		all = append(all, treeMember{member{label: name, name: name, valueType: t}, scope})
	}
	add("x", fractional, trees.All(forest.Standing))
	add("y", fractional, trees.All(forest.Standing))
	add(crownRadius, fractional, trees.All(forest.Crowned))
	add(crownDepth, fractional, trees.All(forest.Crowned))
	add(whyDead, whole, trees.All(pop.Only(forest.Snag)))
	add(deathMark, whole, mortal)
	add(deathMark, whole, decaying.Without(mortal))
	for _, m := range trees.Members() {
		if m.Column == trees.SnagAge {
			m.Scope = trees.All(pop.Only(forest.Snag)) // in a run without snags too
		}
		add(m.Name(), typeOf(m.Column), m.Scope)
	}
	var known []treeMember
	for _, pair := range treeLabels {
		if i := slices.IndexFunc(all, func(m treeMember) bool { return m.name == pair.name }); i >= 0 {
			all[i].label = pair.label
			known, all = append(known, all[i]), slices.Delete(all, i, i+1)
		}
	}
	return append(known, all...)
}

// membersAt numbers the members of one species and stage.
func membersAt(all []treeMember, species int, stage pop.Stage) []member {
	var members []member
	for _, m := range all {
		if m.scope.Has(species, stage) {
			members = append(members, m.member)
		}
	}
	return numbered(members)
}
