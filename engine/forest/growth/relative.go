package growth

import (
	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
)

// RelativeKind is the growth of the Great Mountain Forest model.
var RelativeKind = &engine.Kind{
	Name: "relative-growth", Title: "Relative growth", Family: Family, New: engine.Make[Relative],
	Doc:    "A tree's diameter grows each year by the share A × light / (A/S + light), compounded over the step. " + limitDoc,
	Source: "Pacala et al. 1994, Canadian Journal of Forest Research 24: 2172-2183",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, forest.Juveniles),
	Checked: "Tree by tree with each limit, in both forms.",
	Sortie:  sortieLimits("Rel"),
}

// Relative is growth in proportion to size, saturating with light.
type Relative struct {
	Limited
	RelativeRate
	Exponent param.BySpecies `doc:"Growth is in proportion to the diameter raised to this power" label:"Size exponent" default:"1" sortie:"gr_relGrowthDiamExp"`
}

// RelativeRate is the yearly share by which a diameter grows.
type RelativeRate struct {
	Asymptote param.BySpecies `doc:"A: relative growth in full light" unit:"1/year" min:"0" default:"0.17" sortie:"gr_asympDiameterGrowth"`
	Slope     param.BySpecies `doc:"S: gain in relative growth for each percent of light, in deep shade" unit:"1/year" min:"0" default:"0.03" sortie:"gr_slopeGrowthResponse"`
}

// Setup implements engine.Part.
func (b *Relative) Setup(s *engine.Setup) error {
	b.attach(s, b.Grows())
	return nil
}

// Run implements engine.Behavior.
func (b *Relative) Run(t *engine.Tick) error {
	years := t.Period.Years()
	return b.growUpToLimit(t, func(row, species int) float64 {
		yearly := saturating(b.Asymptote[species], b.Slope[species], b.light.At(row))
		return detmath.Pow(b.trees.Diameter(row), b.Exponent[species]) * compounded(yearly, years)
	})
}

// compounded turns a yearly share into one over a number of years.
func compounded(yearly, years float64) float64 { return detmath.Pow(1+yearly, years) - 1 }

// saturating is the Michaelis-Menten curve. SORTIE-ND reads a slope of 0 as no need for light.
func saturating(asymptote, slope, light float64) float64 {
	if slope == 0 || asymptote == 0 {
		return asymptote
	}
	return asymptote * light / (asymptote/slope + light)
}

// RelativeHeightKind is relative growth for height.
var RelativeHeightKind = &engine.Kind{
	Name: "relative-height-growth", Title: "Relative height growth", Family: Family, New: engine.Make[RelativeHeight],
	Doc: "Each year a tree's height in cm grows by height^exponent × A × light / (A/S + light). It ends at 10 cm or more. " +
		"It goes with a behavior that grows only diameter.",
	Source: manual, Needs: forest.Needs, Targets: forest.Targets(forest.Living, forest.Juveniles),
	Checked: "Tree by tree on a mapped stand.",
	Sortie:  []engine.SortieName{{Name: "RelativeHeight", Element: "RelMMHeight"}},
}

// RelativeHeight is height growth in proportion to height, saturating with light.
type RelativeHeight struct {
	Asymptote param.BySpecies `doc:"A: relative growth in full light" unit:"1/year" default:"0.17" sortie:"gr_asympHeightGrowth"`
	Slope     param.BySpecies `doc:"S: gain in relative growth for each percent of light, in deep shade" unit:"1/year" default:"0.03" sortie:"gr_slopeHeightGrowthResponse"`
	Exponent  param.BySpecies `doc:"Growth is in proportion to the height raised to this power" label:"Size exponent" default:"1" sortie:"gr_relHeightGrowthHeightExp"`

	lit
}

// Grows implements Grower.
func (*RelativeHeight) Grows() Form { return HeightOnly }

// Setup implements engine.Part.
func (b *RelativeHeight) Setup(s *engine.Setup) error {
	b.attach(s, HeightOnly)
	return nil
}

// Run implements engine.Behavior.
func (b *RelativeHeight) Run(t *engine.Tick) error {
	const shortest = 10
	years := int(t.Period.Years())
	return b.growHeight(func(row, species int) float64 {
		yearly := saturating(b.Asymptote[species], b.Slope[species], b.light.At(row))
		cm := b.trees.Height.At(row) * cmPerMetre
		for range years {
			cm += yearly * detmath.Pow(cm, b.Exponent[species])
		}
		return max(cm, shortest)/cmPerMetre - b.trees.Height.At(row)
	})
}
