package growth

import "alma/engine"

func againstLight(label string, at func(species int, light float64) float64) engine.Curve {
	return engine.Curve{Title: "Growth against light", X: "Light (% of full sun)", Y: label, To: 100, At: at}
}

func relativeCurves(asymptote, slope []float64) []engine.Curve {
	return []engine.Curve{againstLight("Relative growth (1/year)", func(species int, light float64) float64 {
		return saturating(asymptote[species], slope[species], light)
	})}
}

// Curves implements engine.Curved.
func (r *RelativeRate) Curves(*engine.Project) []engine.Curve {
	return relativeCurves(r.Asymptote, r.Slope)
}

// Curves implements engine.Curved.
func (b *RelativeHeight) Curves(*engine.Project) []engine.Curve {
	return relativeCurves(b.Asymptote, b.Slope)
}

// Curves implements engine.Curved.
func (b *Absolute) Curves(*engine.Project) []engine.Curve {
	return []engine.Curve{againstLight("Ring width (mm)", func(species int, light float64) float64 {
		return ringAt(saturating(b.Asymptote[species], b.Slope[species], light))
	})}
}

// Curves implements engine.Curved.
func (b *Curved[C]) Curves(*engine.Project) []engine.Curve {
	const sapling, fullLight = 2, 100
	c, unit := b.Diameter, " (mm/year)"
	if b.Form == HeightOnly {
		c, unit = b.Height, " (cm/year)"
	}
	return []engine.Curve{
		againstLight("At 2 cm"+unit, func(s int, light float64) float64 { return c.atDiameter(s, sapling) * c.inLight(s, light) }),
		{Title: "Growth against size", X: "Diameter (cm)", Y: "In full light" + unit, To: 40, At: func(s int, diameter float64) float64 {
			return c.atDiameter(s, diameter) * c.inLight(s, fullLight)
		}},
	}
}
