package mortality

import (
	"fmt"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
)

// GMFKind kills suppressed juveniles as in the Great Mountain Forest model.
var GMFKind = &engine.Kind{
	Name: "gmf-mortality", Title: "GMF mortality", Family: Family, New: engine.Make[GMF],
	Doc: "Slow growers die. The chance over 2.5 years is M1 × exp(−M2 × growth), applied twice, " +
		"so the forest step must be 5 years. A tree that did not grow at all dies.",
	Source: "Kobe et al. 1995, Ecological Applications 5: 517-532",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, forest.Juveniles),
	Checked: "Means over seeds on a reference stand.",
	Sortie:  []engine.SortieName{{Name: "GMFMortality"}},
}

// GMF is growth-dependent mortality.
type GMF struct {
	AtZeroGrowth param.BySpecies `doc:"M1: chance of dying in 2.5 years as growth nears zero" min:"0" default:"0.7" sortie:"mo_mortAtZeroGrowth"`
	Decline      param.BySpecies `doc:"M2: how fast the chance falls with radial growth" unit:"year/mm" default:"6" sortie:"mo_lightDependentMortality"`

	byChance
	growth column.Real
}

// Setup implements engine.Part.
func (b *GMF) Setup(s *engine.Setup) error {
	b.attach(s)
	b.growth = b.trees.Reads(s, forest.Growth)
	if step := b.trees.Stand.Step; step != 5*clock.Year {
		return fmt.Errorf("its values are for a forest step of 5 years, not %v; set trees.step to 5 years", step)
	}
	return nil
}

// Run implements engine.Behavior.
func (b *GMF) Run(t *engine.Tick) error {
	return b.kill(t, func(row, species int) float64 { return b.chance(species, b.growth.At(row)) })
}

func (b *GMF) chance(species int, growth float64) float64 {
	const noGrowth = 0.001
	if growth < noGrowth {
		return 1
	}
	return compounded(min(1, b.AtZeroGrowth[species]*detmath.Exp(-b.Decline[species]*growth)), 2)
}

// Curves implements engine.Curved.
func (b *GMF) Curves(*engine.Project) []engine.Curve {
	return againstGrowth("Chance of dying in 5 years", b.chance)
}
