package nci

import (
	"alma/engine"
	"alma/engine/forest"
)

// Curves implements engine.Curved.
func (e *Effects) Curves(p *engine.Project) (curves []engine.Curve) {
	const share = "Share of the greatest rate"
	if e.Size.Effect != noSize {
		allometry := p.Section(forest.AllometryKind).Params.(*forest.Allometry)
		curves = append(curves, engine.Curve{Title: "Effect of size", X: "Diameter (cm)", Y: share, To: 80, At: func(species int, diameter float64) float64 {
			return e.Size.effect(species, diameter, allometry.Height(species, forest.Adult, diameter), false)
		}})
	}
	switch e.Shading.Effect {
	case noShading:
	case exponentialShading:
		curves = append(curves, engine.Curve{Title: "Effect of shade", X: "Share of the sky shaded", Y: share, To: 1, At: e.Shading.at})
	default:
		curves = append(curves, engine.Curve{Title: "Effect of light", X: "Light (% of full sun)", Y: share, To: 100, At: e.Shading.at})
	}
	return curves
}
