package growth

import (
	"alma/engine"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
)

// RelativeKind is the growth of the Great Mountain Forest model.
var RelativeKind = &engine.Kind{
	Name: "relative-growth", Title: "Relative growth", Family: Family, New: engine.Make[Relative],
	Doc: "A tree's diameter grows each year by the share A × light / (A/S + light), compounded over the step. " +
		"A limit keeps large trees to a constant ring width or a constant gain in basal area.",
	Source: "Pacala et al. 1994, Canadian Journal of Forest Research 24: 2172-2183",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, forest.Juveniles),
	Checked: "Tree by tree on a reference stand.",
	Sortie: []engine.SortieName{
		{Name: "RelUnlimGrowth"},
		{Name: "RelRadialGrowth", Implies: []string{"limit=ring width"}},
		{Name: "RelBAGrowth", Implies: []string{"limit=basal area"}},
	},
}

// Relative is growth in proportion to size, saturating with light.
type Relative struct {
	Limit     Limit           `doc:"What caps the growth of large trees"`
	Asymptote param.BySpecies `doc:"A: relative growth in full light" unit:"1/year" min:"0" default:"0.17" sortie:"gr_asympDiameterGrowth"`
	Slope     param.BySpecies `doc:"S: gain in relative growth for each percent of light, in deep shade" unit:"1/year" min:"0" default:"0.03" sortie:"gr_slopeGrowthResponse"`
	Exponent  param.BySpecies `doc:"Growth is in proportion to the diameter raised to this power" label:"Size exponent" default:"1" sortie:"gr_relGrowthDiamExp"`
	RingWidth param.BySpecies `doc:"Greatest growth in radius" unit:"mm/year" min:"0" default:"1.5" when:"limit=ring width" sortie:"gr_adultConstRadialInc"`
	AreaGain  param.BySpecies `doc:"The diameter grows by at most 100 × this / diameter cm a year" unit:"100 cm²/year" min:"0" default:"0.3" when:"limit=basal area" sortie:"gr_adultConstAreaInc"`

	diameterGrowth
	light column.Real
}

// Limit chooses a cap on growth.
type Limit uint8

// The caps.
const (
	Unlimited Limit = iota
	ByRingWidth
	ByBasalArea
)

// Choices implements param.Chooser.
func (Limit) Choices() []string { return []string{"none", "ring width", "basal area"} }

// Setup implements engine.Part.
func (b *Relative) Setup(s *engine.Setup) error {
	b.attach(s)
	b.light = b.trees.Reads(s, forest.Light)
	return nil
}

// Run implements engine.Behavior.
func (b *Relative) Run(t *engine.Tick) error {
	years := t.Period.Years()
	err := b.grow(t, func(row, species int) float64 {
		diameter := b.trees.Diameter(row)
		yearly := saturating(b.Asymptote[species], b.Slope[species], b.light.At(row))
		gain := detmath.Pow(diameter, b.Exponent[species]) * (detmath.Pow(1+yearly, years) - 1)
		switch b.Limit {
		case ByRingWidth:
			return min(gain, b.RingWidth[species]*diameterPerRadial*years)
		case ByBasalArea:
			return min(gain, 100*b.AreaGain[species]*years/diameter)
		default:
			return gain
		}
	})
	if err != nil || b.Limit != ByBasalArea {
		return err
	}
	return b.spareCanopyTrees(t)
}

// saturating is the Michaelis-Menten curve. SORTIE-ND reads a slope of 0 as no need for light.
func saturating(asymptote, slope, light float64) float64 {
	if slope == 0 || asymptote == 0 {
		return asymptote
	}
	return asymptote * light / (asymptote/slope + light)
}

// spareCanopyTrees reports fast growth for large, lit trees, as SORTIE-ND does. Their rings are
// narrow because of the limit, and a growth-dependent mortality would read that as suppression.
func (b *Relative) spareCanopyTrees(t *engine.Tick) error {
	const largeDiameter, enoughLight, reported = 30, 10, 10
	return b.trees.Each(t.Pool, b.scope, func(row int) error {
		if b.trees.Diameter(row) > largeDiameter && b.light.At(row) > enoughLight {
			b.radial.Set(row, reported)
		}
		return nil
	})
}
