package forest_test

import (
	"math"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/sched"
)

// crownOfTheShorter returns the crown of an adult of 20 cm and 10 m, which stands on half a hectare
// 5 m from one of 40 cm and 20 m. Crown values that no setting gives are 0.
func crownOfTheShorter(t *testing.T, settings ...string) forest.Crown {
	t.Helper()
	p := enginetest.Parse(t, `species = ['Fir']
site = { width = 100, height = 50 }
trees.map = [{ species = 'Fir', x = 0, y = 0, diameter = 20, height = 10 }, { species = 'Fir', x = 97, y = 4, diameter = 40, height = 20 }]`)
	block := p.Block(p.Section(forest.AllometryKind))
	for _, f := range block.Fields {
		for c := range block.Cells(f) {
			if value, ok := param.As[float64](c); ok && math.IsNaN(*value) {
				*value = 0
			}
		}
	}
	for _, setting := range settings {
		enginetest.Must(t, p.Set("allometry."+setting))
	}
	crowns, err := enginetest.Start(t, p, 1).Populations()[0].(*forest.Trees).Crowns(sched.NewPool(t.Context(), 1))
	enginetest.Must(t, err)
	return crowns[0]
}

func TestCrownsShrinkWithTheStand(t *testing.T) {
	const stems, tallerArea = 4, 2 * math.Pi * 0.2 * 0.2
	crown := crownOfTheShorter(t,
		"crown_radius.adult=density dependent", "crown_radius.density.scale=2", "crown_radius.density.stems=-1",
		"crown_radius.density.taller_area=1", "crown_radius.density.depth=1", "crown_radius.depth_estimate.slenderness=6",
		"crown_depth.adult=density dependent", "crown_depth.density.radius=0.5", "crown_depth.radius_estimate.stems=1")
	enginetest.Near(t, "radius", float64(crown.Radius), 2.0/stems*tallerArea*3, 1e-6)
	enginetest.Near(t, "depth", float64(crown.Depth), 10/(1+math.Exp(2)), 1e-6)
}

func TestCrownsShrinkWithTheirNeighbours(t *testing.T) {
	settings := []string{"crown_radius.adult=NCI", "crown_depth.adult=NCI", "crown_depth.nci.max=50", "crown_depth.nci.size_rate=1"}
	for _, setting := range []string{"max=4", "size_rate=0.05", "crowding=0.1", "alpha=1", "beta=1", "lambda=0.5", "search_radius=6"} {
		settings = append(settings, "crown_radius.nci."+setting)
	}
	crown := crownOfTheShorter(t, settings...)
	enginetest.Near(t, "radius", float64(crown.Radius), 4*(1-1/math.E)*math.Exp(-0.4), 1e-6)
	enginetest.Near(t, "depth, which stops at the ground", float64(crown.Depth), 10, 0)
}
