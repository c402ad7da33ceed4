// Package analysis holds the behaviors that measure trees and change nothing.
package analysis

import (
	"fmt"
	"math"

	"alma/engine"
	"alma/engine/column"
	"alma/engine/forest"
	"alma/engine/pop"
)

// Family is the catalogue's family of behaviors that measure trees.
const Family engine.Family = "analysis"

// gauge is the shape of a behavior that gives each tree one measurement.
type gauge struct {
	trees  *forest.Trees
	scope  pop.Scope
	values column.Real
}

func (g *gauge) attach(s *engine.Setup, topic *engine.Topic) {
	g.trees, g.scope = forest.Attach(s), s.Apply
	g.values = g.trees.Computes(s, topic)
}

// measure stores each tree's measurement. It rejects one that is no number.
func (g *gauge) measure(t *engine.Tick, of func(row, species int) float64) error {
	return g.trees.Each(t.Pool, g.scope, func(row int) error {
		value := of(row, g.trees.SpeciesOf(row))
		if !(math.Abs(value) <= math.MaxFloat32) {
			return fmt.Errorf("its %s comes out as %g at a DBH of %g cm and a height of %g m; check the species' values",
				g.values.Name(), value, g.trees.DBH.V[row], g.trees.Height.V[row])
		}
		g.values.Set(row, value)
		return nil
	})
}
