package analysis

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/forest"
	"alma/engine/pop"
)

// AgeKind counts each tree's years.
var AgeKind = &engine.Kind{
	Name: "tree-age", Title: "Tree age", Family: Family, New: engine.Make[Age],
	Doc: "Counts each tree's years in the member tree_age. Trees that are there from the start begin at 10000, " +
		"which tells them from the rest, unless the tree map gives their age. Below establishment, it makes a new seedling one step old.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, forest.Living),
	Checked: "Tree by tree on a reference stand.",
	Sortie:  []engine.SortieName{{Name: "TreeAgeCalculator"}},
}

var ageTopic = &engine.Topic{Name: "tree_age", Stages: forest.StageNames}

const unknownAge = 10000

// Age keeps the ages of living trees.
type Age struct {
	trees *forest.Trees
	scope pop.Scope
	years *column.Of[int32]
}

// Setup implements engine.Part.
func (b *Age) Setup(s *engine.Setup) (err error) {
	b.trees, b.scope = forest.Attach(s), s.Apply
	s.Registers(ageTopic, s.Apply)
	b.years, err = pop.Register[int32](b.trees.Table, ageTopic.Name, s.Apply)
	return err
}

// Populate implements engine.Populator.
func (b *Age) Populate(t *engine.Tick) error {
	return b.trees.Each(t.Pool, b.scope, func(row int) error {
		if b.years.V[row] == 0 {
			b.years.V[row] = unknownAge
		}
		return nil
	})
}

// Run implements engine.Behavior.
func (b *Age) Run(t *engine.Tick) error {
	step := int32(t.Period / clock.Year)
	return b.trees.Each(t.Pool, b.scope, func(row int) error {
		b.years.V[row] += step
		return nil
	})
}
