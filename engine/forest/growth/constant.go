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
	Source: manual, Needs: forest.Needs, Targets: forest.Targets(forest.Living, pop.Only(forest.Adult)),
	Checked: "Tree by tree in both forms.",
	Sortie:  sortieForms("ConstRadialGrowth", DiameterOnly),
}

// ConstantRadial is constant radial growth.
type ConstantRadial struct {
	OfDiameter
	RingWidth param.BySpecies `doc:"Growth in radius" unit:"mm/year" min:"0" default:"1.5" sortie:"gr_adultConstRadialInc"`

	growing
}

// Setup implements engine.Part.
func (b *ConstantRadial) Setup(s *engine.Setup) error {
	b.attach(s, b.Grows())
	return nil
}

// Run implements engine.Behavior.
func (b *ConstantRadial) Run(t *engine.Tick) error {
	years := t.Period.Years()
	return b.grow(t, func(_, species int) float64 { return byRings(b.RingWidth[species], years) })
}

// byRings returns the cm of diameter that rings of a width in mm add.
func byRings(width, years float64) float64 { return width * diameterPerRadial * years }

// ConstantAreaKind grows thick trees more slowly than thin ones.
var ConstantAreaKind = &engine.Kind{
	Name: "constant-area-growth", Title: "Constant basal area growth", Family: Family, New: engine.Make[ConstantArea],
	Doc:    "Each tree adds about the same basal area every year, whatever its light, so its rings narrow as it thickens.",
	Source: manual, Needs: forest.Needs, Targets: forest.Targets(forest.Living, pop.Only(forest.Adult)),
	Checked: "Tree by tree in both forms.",
	Sortie:  sortieForms("ConstBAGrowth", DiameterOnly),
}

// ConstantArea is constant growth in basal area.
type ConstantArea struct {
	OfDiameter
	AreaGain param.BySpecies `doc:"The diameter grows by 100 × this / diameter cm a year" unit:"100 cm²/year" min:"0" default:"0.12" sortie:"gr_adultConstAreaInc"`

	growing
}

// Setup implements engine.Part.
func (b *ConstantArea) Setup(s *engine.Setup) error {
	b.attach(s, b.Grows())
	return nil
}

// Run implements engine.Behavior.
func (b *ConstantArea) Run(t *engine.Tick) error {
	years := t.Period.Years()
	return b.grow(t, func(row, species int) float64 { return byArea(b.AreaGain[species], years, b.trees.Diameter(row)) })
}

func byArea(area, years, diameter float64) float64 { return 100 * area * years / diameter }
