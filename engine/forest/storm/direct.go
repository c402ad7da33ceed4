package storm

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/forest/disturbance"
	"alma/engine/param"
	"alma/engine/pop"
)

// DirectKillerKind lets storms kill trees without first damaging them.
var DirectKillerKind = &engine.Kind{
	Name: "storm-direct-killer", Title: "Storm direct killer", Family: disturbance.Family, New: engine.Make[DirectKiller],
	Doc:    "Each of the step's storms marks a tree as dead with log-odds a + b × severity.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Standing, pop.Only(forest.Sapling, forest.Adult)),
	Checked:     "Means over seeds under several storms a step.",
	Differences: []string{"It needs no mortality behavior beside it, and passes by trees that one has already marked."},
	Sortie:      []engine.SortieName{{Name: "StormDirectKiller"}},
}

// DirectKiller is death by the severity of a storm alone.
type DirectKiller struct {
	Intercept param.BySpecies `doc:"a: log-odds of dying in the mildest storm" default:"-4" sortie:"st_stormDirectKillerA"`
	Slope     param.BySpecies `doc:"b: rise in log-odds from severity 0 to 1" default:"5" sortie:"st_stormDirectKillerB"`

	storms record
	trees  *forest.Trees
	scope  pop.Scope
}

// Setup implements engine.Part.
func (b *DirectKiller) Setup(s *engine.Setup) error {
	b.trees, b.scope, b.storms = forest.Attach(s), s.Apply, readRecord(s)
	s.Writes(forest.DeathMarks, s.Apply)
	return nil
}

// Run implements engine.Behavior.
func (b *DirectKiller) Run(t *engine.Tick) error {
	return b.trees.Each(t.Pool, b.scope, func(row int) error {
		species, draws := b.trees.SpeciesOf(row), t.Random.Stream(b.trees.ID.V[row])
		for severity := range b.storms.at(b.trees, row) {
			if draws.Chance(logistic(b.Intercept[species] + b.Slope[species]*severity)) {
				b.trees.Mark(row, forest.Storm)
				break
			}
		}
		return nil
	})
}
