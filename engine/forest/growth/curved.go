package growth

import (
	"alma/engine"
	"alma/engine/forest"
)

// curve gives a year's growth as the product of a factor for diameter and one for light.
type curve interface {
	atDiameter(species int, diameter float64) float64
	inLight(species int, light float64) float64
}

// Curved is the shape of an equation that serves for either diameter or height.
type Curved[C curve] struct {
	Form     Form `doc:"Which size the equation grows. Height alone, or diameter alone, needs another behavior for the other"`
	Diameter C    `label:"Radius, in mm a year" when:"form=diameter and height|form=diameter only" sortie:"gr_diam"`
	Height   C    `label:"Height, in cm a year" when:"form=height only" sortie:"gr_height"`

	lit
}

// curvedKind completes the kind of a curve.
func curvedKind[C curve](sortie string, kind engine.Kind) *engine.Kind {
	kind.Family, kind.New, kind.Source = Family, engine.Make[Curved[C]], manual
	kind.Needs, kind.Targets = forest.Needs, forest.Targets(forest.Living, forest.Juveniles)
	kind.Checked, kind.Sortie = "Tree by tree in all three forms, with steps of 1 and 5 years.", sortieForms(sortie, HeightOnly)
	return &kind
}

// Grows implements Grower.
func (b *Curved[C]) Grows() Form { return b.Form }

// Setup implements engine.Part.
func (b *Curved[C]) Setup(s *engine.Setup) error {
	b.attach(s, b.Form)
	return nil
}

// Run implements engine.Behavior. It goes through the step year by year, as the diameter changes.
func (b *Curved[C]) Run(t *engine.Tick) error {
	years := int(t.Period.Years())
	if b.Form == HeightOnly {
		return b.growHeight(func(row, species int) float64 {
			start, yearly, cm := b.trees.Diameter(row), b.pending.diameter.At(row)/float64(years), 0.0
			for year := range years {
				cm += b.Height.atDiameter(species, start+float64(year)*yearly)
			}
			return cm * b.Height.inLight(species, b.light.At(row)) / cmPerMetre
		})
	}
	return b.grow(t, func(row, species int) float64 {
		start, light, cm := b.trees.Diameter(row), b.Diameter.inLight(species, b.light.At(row)), 0.0
		for range years {
			cm += byRings(b.Diameter.atDiameter(species, start+cm)*light, 1)
		}
		return cm
	})
}
