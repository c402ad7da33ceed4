// Package catalog lists every kind of behavior and section.
package catalog

import (
	"alma/engine"
	"alma/engine/animal/theoretical"
	"alma/engine/forest"
	"alma/engine/forest/dispersal"
	"alma/engine/forest/growth"
	"alma/engine/forest/light"
	"alma/engine/forest/mortality"
	"alma/engine/param"
	"alma/engine/report"
)

// Behaviors holds a line for each behavior, family by family in their usual order.
var Behaviors = []*engine.Kind{
	light.QuadratKind,
	light.GLIKind,
	growth.RelativeKind,
	growth.ConstantRadialKind,
	mortality.GMFKind,
	mortality.SenescenceKind,
	mortality.StochasticKind,
	mortality.RemoveDeadKind,
	dispersal.SpatialKind,
	dispersal.EstablishmentKind,
	theoretical.OneKind,
	theoretical.TwoKind,
	report.SummaryKind,
	report.TreeTableKind,
	report.AnimalTableKind,
	report.GridTableKind,
}

// Sections holds the sections, each after those it needs.
var Sections = []*engine.Kind{
	forest.AllometryKind,
	forest.StandKind,
	light.SkyKind,
	dispersal.SeedRainKind,
}

// Names lists the names of kinds.
func Names(kinds []*engine.Kind) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name
	}
	return names
}

// Behavior finds a kind of behavior by name.
func Behavior(name string) (*engine.Kind, error) {
	i, err := param.Match("kind of behavior", name, Names(Behaviors))
	if err != nil {
		return nil, err
	}
	return Behaviors[i], nil
}

// Fields returns the parameters that a kind declares.
func Fields(kind *engine.Kind) []*param.Field { return param.Bind(kind.New(), "", nil).Fields }
