package growth

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// ConstantRadialKind grows every tree of a species at one rate.
var ConstantRadialKind = &engine.Kind{
	Name: "constant-radial-growth", Title: "Constant radial growth", Family: Family, New: engine.Make[ConstantRadial],
	Doc:    "Each tree adds a ring of the same width every year, whatever its light.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, pop.Only(forest.Adult)),
	Checked: "Tree by tree on two reference stands.",
	Sortie:  []engine.SortieName{{Name: "ConstRadialGrowth"}},
}

// ConstantRadial is constant radial growth.
type ConstantRadial struct {
	RingWidth param.BySpecies `doc:"Growth in radius" unit:"mm/year" min:"0" default:"1.5" sortie:"gr_adultConstRadialInc"`

	diameterGrowth
}

// Setup implements engine.Part.
func (b *ConstantRadial) Setup(s *engine.Setup) error {
	b.attach(s)
	return nil
}

// Run implements engine.Behavior.
func (b *ConstantRadial) Run(t *engine.Tick) error {
	perRing := diameterPerRadial * t.Period.Years()
	return b.grow(t, func(_, species int) float64 { return b.RingWidth[species] * perRing })
}
