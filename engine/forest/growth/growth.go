// Package growth holds the behaviors that make trees larger.
package growth

import (
	"alma/engine"
	"alma/engine/column"
	"alma/engine/forest"
	"alma/engine/pop"
)

// Family is the catalogue's family of growth behaviors.
const Family engine.Family = "growth"

// diameterPerRadial turns millimetres of radius into centimetres of diameter.
const diameterPerRadial = 0.2

// increments collects what the growth behaviors add. Sizes change once, after the last of them,
// or a sapling that became an adult would grow twice.
type increments struct {
	engine.Group
	trees    *forest.Trees
	scope    pop.Scope
	diameter column.Real
}

func (in *increments) apply(t *engine.Tick) error {
	err := in.trees.Each(t.Pool, in.scope, func(row int) error {
		return in.trees.SetDiameter(row, in.trees.Diameter(row)+in.diameter.At(row))
	})
	clear(in.diameter.V)
	return err
}

// diameterGrowth is the shape of a behavior that grows diameters and lets heights follow.
type diameterGrowth struct {
	trees   *forest.Trees
	scope   pop.Scope
	pending *increments
	// radial is the member growth, in mm a year.
	radial column.Real
}

func (g *diameterGrowth) attach(s *engine.Setup) {
	g.trees, g.scope = forest.Attach(s), s.Apply
	g.radial = g.trees.Computes(s, forest.Growth)
	g.pending = engine.Common(s, func() *increments {
		in := &increments{trees: g.trees}
		in.Name, in.After = "growth", in.apply
		in.diameter.Of = column.Builtin[float32](&g.trees.Set, "diameter increment")
		return in
	})
	g.pending.scope = g.pending.scope.Union(s.Apply)
	s.Join(&g.pending.Group)
}

// grow records each tree's gain in diameter over the step, in cm.
func (g *diameterGrowth) grow(t *engine.Tick, gain func(row, species int) float64) error {
	toRadial := 1 / (diameterPerRadial * t.Period.Years())
	return g.trees.Each(t.Pool, g.scope, func(row int) error {
		cm := gain(row, g.trees.SpeciesOf(row))
		g.pending.diameter.Set(row, cm)
		g.radial.Set(row, cm*toRadial)
		return nil
	})
}
