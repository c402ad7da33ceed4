package growth

import (
	"math"

	"alma/engine"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// AbsoluteKind is juvenile growth that remembers suppression.
var AbsoluteKind = &engine.Kind{
	Name: "absolute-growth", Title: "Absolute growth", Family: Family, New: engine.Make[Absolute],
	Doc: "log10(ring width in mm + 1) = F × A × light / (A/S + light). The factor F is exp(g × ylr − d × yls), at most 1, " +
		"where yls counts the years of a tree's last suppression and ylr those of its release since, each up to 20. " + limitDoc,
	Source: "Wright et al. 2000, as the SORTIE-ND user manual cites it",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Living, forest.Juveniles),
	Checked:     "Tree by tree with each limit, in both forms.",
	Differences: []string{"The two mortality values are the behavior's own. An import copies them from the first place in the file that has them, which is where SORTIE-ND reads them."},
	Sortie:      sortieLimits("Abs"),
}

// Absolute is a ring width that saturates with light.
type Absolute struct {
	Limited
	Asymptote   param.BySpecies `doc:"A: log10(ring width + 1) in full light" min:"0" default:"0.7" sortie:"gr_asympDiameterGrowth"`
	Slope       param.BySpecies `doc:"S: its gain for each percent of light, in deep shade" min:"0" default:"0.03" sortie:"gr_slopeGrowthResponse"`
	Setback     param.BySpecies `doc:"d: how much each year of suppression slows growth" unit:"1/year" default:"0" sortie:"gr_lengthLastSuppFactor"`
	Recovery    param.BySpecies `doc:"g: how much each year of release restores it" unit:"1/year" default:"0" sortie:"gr_lengthCurrReleaseFactor"`
	Suppression suppression

	suppressed, released *column.Of[int32]
	// dimLight is the light at or below which each species is suppressed.
	dimLight []float64
}

// suppression is growth so slow that a given share of trees would die of it.
type suppression struct {
	Mortality    float64         `doc:"A tree is suppressed in light where this share would die" min:"0" max:"1" default:"0.1" sortie:"gr_mortRateAtSuppression"`
	Years        int             `doc:"The time in which that share would die" unit:"years" min:"1" default:"3" sortie:"gr_yrsExceedThresholdBeforeSupp"`
	AtZeroGrowth param.BySpecies `doc:"M1: the yearly hazard of death is M1 × exp(−M2 × ring width)" unit:"1/year" above:"0" default:"1" sortie:"mo_mortAtZeroGrowth"`
	Decline      param.BySpecies `doc:"M2: how fast the hazard falls with ring width" unit:"year/mm" above:"0" default:"6" sortie:"mo_lightDependentMortality"`
}

// Setup implements engine.Part.
func (b *Absolute) Setup(s *engine.Setup) error {
	b.attach(s, b.Grows())
	counter := func(name string) *column.Of[int32] {
		years, err := pop.Register[int32](b.trees.Table, name, s.Apply)
		s.Note(err)
		return years
	}
	b.suppressed, b.released = counter("yls"), counter("ylr")
	for species := range s.Project.Species {
		b.dimLight = append(b.dimLight, b.suppressingLight(species))
	}
	return nil
}

// suppressingLight solves the hazard for ring width, and the growth curve for light.
func (b *Absolute) suppressingLight(species int) float64 {
	z := &b.Suppression
	share := z.Mortality
	if share == 1 {
		share = 0.99 // no hazard kills all
	}
	if share == 0 {
		return math.Inf(-1)
	}
	hazard := -detmath.Log(1-share) / float64(z.Years)
	ring := detmath.Log(z.AtZeroGrowth[species]/hazard) / z.Decline[species]
	asymptote, level := b.Asymptote[species], detmath.Log(ring+1)*math.Log10E
	if ring < -1 || level == asymptote || b.Slope[species] == 0 {
		return 0
	}
	return asymptote / b.Slope[species] * level / (asymptote - level)
}

// Run implements engine.Behavior.
func (b *Absolute) Run(t *engine.Tick) error {
	const longest = 20
	years := t.Period.Years()
	return b.growUpToLimit(t, func(row, species int) float64 {
		light, suppressed, released := b.light.At(row), b.suppressed.V[row], b.released.V[row]
		switch {
		case light > b.dimLight[species]:
			released += int32(years)
		case released > 0:
			suppressed, released = int32(years), 0
		default:
			suppressed += int32(years)
		}
		suppressed, released = min(suppressed, longest), min(released, longest)
		b.suppressed.V[row], b.released.V[row] = suppressed, released

		level := saturating(b.Asymptote[species], b.Slope[species], light)
		if balance := b.Recovery[species]*float64(released) - b.Setback[species]*float64(suppressed); balance < 0 {
			level *= detmath.Exp(balance)
		}
		return byRings(ringAt(level), years)
	})
}

func ringAt(level float64) float64 { return detmath.Exp(level*math.Ln10) - 1 }
