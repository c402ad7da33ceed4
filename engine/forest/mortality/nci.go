package mortality

import (
	"errors"
	"math"
	"sync/atomic"

	"alma/engine"
	"alma/engine/forest"
	"alma/engine/forest/climate"
	"alma/engine/forest/nci"
	"alma/engine/param"
	"alma/engine/pop"
)

// NCIKind is survival among neighbours.
var NCIKind = &engine.Kind{
	Name: "nci-mortality", Title: "NCI mortality", Family: Family, New: engine.Make[NCI],
	Doc: "A species' best chance of surviving a period is multiplied by the chosen effects, which are those of NCI growth, " +
		"and then scaled to the length of the step.",
	Source: nci.Source, Needs: climate.Needs, Targets: forest.Targets(pop.Only(forest.Sapling, forest.Adult), pop.Only(forest.Adult)),
	Checked:     "Survivors by species, as means over seeds, with three sets of effects. The effects themselves tree by tree, through NCI growth.",
	Differences: nci.Differences,
	Sortie:      []engine.SortieName{{Name: "NCIMasterMortality"}},
}

// NCI is a best survival reduced by effects.
type NCI struct {
	MaxSurvival param.BySpecies `doc:"Chance of surviving the period when every effect is 1" min:"0" max:"1" default:"0.99" sortie:"mo_nciMaxPotentialSurvival"`
	Period      float64         `doc:"The time to which the survival and all effects were fitted" unit:"years" above:"0" default:"1" sortie:"mo_nciMortSurvPeriod"`
	nci.Effects

	byChance
}

// Setup implements engine.Part.
func (b *NCI) Setup(s *engine.Setup) error {
	b.attach(s)
	b.Attach(s)
	return nil
}

// Run implements engine.Behavior.
func (b *NCI) Run(t *engine.Tick) error {
	if err := b.Survey(t); err != nil {
		return err
	}
	var undefined atomic.Bool
	periods := t.Period.Years() / b.Period
	err := b.kill(t, func(row, species int) float64 {
		survival := b.MaxSurvival[species] * b.Steady(row, species) * b.AtDiameter(row, species, b.Diameter(row))
		if math.IsNaN(survival) {
			undefined.Store(true)
		}
		return compounded(1-survival, periods)
	})
	if undefined.Load() {
		return errors.New("the effects give a survival that is not a number; look for a negative width, shift or climate value")
	}
	return err
}
