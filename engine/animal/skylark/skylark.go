package skylark

import (
	"alma/engine"
	"alma/engine/animal"
	"alma/engine/clock"
	"alma/engine/landscape"
	"alma/engine/pop"
)

// Kind is the skylark.
var Kind = &engine.Kind{
	Name: "skylark", Title: "Skylark", Family: animal.Family, New: engine.Make[Skylark], Needs: landscape.Needs,
	Doc: "Skylarks return in spring, take territories in open fields, pair, and raise broods on the insects that they " +
		"can reach. Tall or dense crops, bad weather and farm work decide how many young they rear.",
	Source: "Topping, Odderskær and Kahlert 2013, PLoS ONE 8: e65803, as the December 2023 source of ALMaSS has it",
}

// The life stages.
const (
	clutch pop.Stage = iota
	nestling
	prefledgling
	male
	female
)

// Skylark is the population.
type Skylark struct {
	animal.Manager
	Birds      int       `doc:"Number of each sex at the start" min:"0" max:"10000000" default:"6000"`
	FirstYear  FirstYear `doc:"Whether those birds only flock in the first year, as in ALMaSS, or return from a winter and breed"`
	Migration  Migration
	Territory  Territory
	Score      Scores
	Breeding   Breeding
	Eggs       Eggs
	Food       Food
	Chicks     Chicks
	FarmDeaths FarmDeaths
}

// Setup implements engine.Part.
func (b *Skylark) Setup(s *engine.Setup) error {
	b.Manage(s, animal.Model{
		Every:  clock.Day,
		Stages: []animal.LifeStage{{Name: "clutch"}, {Name: "nestling"}, {Name: "prefledgling"}, {Name: "male"}, {Name: "female"}},
	})
	return nil
}

// Populate implements engine.Populator.
func (b *Skylark) Populate(t *engine.Tick) error {
	for _, sex := range []pop.Stage{male, female} {
		if _, err := b.Scatter(t, sex, b.Birds); err != nil {
			return err
		}
	}
	return nil
}
