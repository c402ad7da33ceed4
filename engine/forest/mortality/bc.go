package mortality

import (
	"alma/engine"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
)

// BCKind kills slow growers as in the models of British Columbia's forests.
var BCKind = &engine.Kind{
	Name: "bc-mortality", Title: "BC mortality", Family: Family, New: engine.Make[BC],
	Doc:    "Slow growers die. The chance over T years is 1 − exp(−T × M1 × exp(−M2 × growth)).",
	Source: "Kobe and Coates 1997, as cited in the SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, forest.Juveniles),
	Checked: "Means over seeds on a reference stand.",
	Sortie:  []engine.SortieName{{Name: "BCMortality"}},
}

// BC is growth-dependent mortality for any length of step.
type BC struct {
	AtZeroGrowth param.BySpecies `doc:"M1: rate of dying without growth" unit:"1/year" min:"0" default:"0.3" sortie:"mo_mortAtZeroGrowth"`
	Decline      param.BySpecies `doc:"M2: how fast the rate falls with radial growth" unit:"year/mm" default:"6" sortie:"mo_lightDependentMortality"`

	byChance
	growth column.Real
}

// Setup implements engine.Part.
func (b *BC) Setup(s *engine.Setup) error {
	b.attach(s)
	b.growth = b.trees.Reads(s, forest.Growth)
	return nil
}

// Run implements engine.Behavior.
func (b *BC) Run(t *engine.Tick) error {
	years := t.Period.Years()
	return b.kill(t, func(row, species int) float64 { return b.chance(species, b.growth.At(row), years) })
}

func (b *BC) chance(species int, growth, years float64) float64 {
	return 1 - detmath.Exp(-years*b.AtZeroGrowth[species]*detmath.Exp(-b.Decline[species]*growth))
}

// Curves implements engine.Curved.
func (b *BC) Curves(*engine.Project) []engine.Curve {
	return againstGrowth("Chance of dying in a year", func(species int, growth float64) float64 { return b.chance(species, growth, 1) })
}
