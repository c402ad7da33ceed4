package mortality

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/param"
)

// StochasticKind is background mortality.
var StochasticKind = &engine.Kind{
	Name: "stochastic-mortality", Title: "Stochastic mortality", Family: Family, New: engine.Make[Stochastic],
	Doc:    "Each tree has the same chance of dying every year. Applied to snags, it is their chance of falling.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Standing, forest.Living),
	Checked: "Tree by tree at rates of 0 and 1, and means over seeds in the Great Mountain Forest model.",
	Sortie:  []engine.SortieName{{Name: "StochasticMortality"}},
}

// Stochastic is mortality at a constant rate.
type Stochastic struct {
	Rate param.BySpecies `doc:"Probability of dying in a year" unit:"1/year" min:"0" max:"1" default:"0.01" sortie:"mo_stochasticMortRate"`

	byChance
}

// Setup implements engine.Part.
func (b *Stochastic) Setup(s *engine.Setup) error {
	b.attach(s)
	return nil
}

// Run implements engine.Behavior.
func (b *Stochastic) Run(t *engine.Tick) error {
	perStep := make([]float64, len(b.Rate))
	for species, rate := range b.Rate {
		perStep[species] = compounded(rate, t.Period.Years())
	}
	return b.kill(t, func(_, species int) float64 { return perStep[species] })
}
