package disturbance_test

import (
	"slices"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
)

// In units of π/100 m² on a hectare, the range holds firs of 9, 4 and 1, an oak of 4 and a snag of 16.
const selectionStand = `
species = ["Fir", "Oak"]
run.length = "10 years"
site = { width = 100, height = 100 }
trees.map = [
  { species = "Fir", x = 1, y = 1, diameter = 60 },
  { species = "Fir", x = 2, y = 1, diameter = 40 },
  { species = "Fir", x = 3, y = 1, diameter = 20 },
  { species = "Oak", x = 4, y = 1, diameter = 40 },
  { species = "Oak", x = 5, y = 1, diameter = 12 },
  { species = "Oak", stage = "snag", x = 6, y = 1, diameter = 80 },
]
[[behavior]]
kind = "selection-harvest"
initial_age = 7
targets = [{ from = 15, to = 100, basal_area = 0.32 }]
`

func TestSelectionSharesTheExcessAmongSpecies(t *testing.T) {
	for _, c := range []struct {
		settings []string
		left     []float32
		years    float32
	}{
		// The excess is 7.8, of which the firs' share is 6.1 and the oak's 1.7.
		{nil, []float32{1, 4, 5, 6}, 5},
		// With the snag it is 23.8: 9.8 of fir and 14 of oak.
		{[]string{"snags=true"}, []float32{2, 3, 5, 6}, 5},
		{[]string{"snags=true", "spared_below=0.5"}, []float32{1, 2, 3, 5, 6}, 5},
		// Whole cells cover 1.08 ha, which raises the firs' share to 10.6, enough for the smallest too.
		{[]string{"snags=true", "whole_cells=true"}, []float32{2, 5, 6}, 5},
		{[]string{"targets.1.basal_area=1"}, []float32{1, 2, 3, 4, 5, 6}, 12},
	} {
		p := enginetest.Parse(t, selectionStand, "run.length=5 years")
		for _, setting := range c.settings {
			enginetest.Must(t, p.Set("behavior.selection-harvest."+setting))
		}
		sim := enginetest.Run(t, p, 1)
		left, years := sim.Populations()[0].(*forest.Trees).X.V, sim.Grid("Time Since Harvest").Members.Find("Time").Floats()[0]
		if !slices.Equal(left, c.left) || years != c.years {
			t.Errorf("%v: trees at %v and %g years since a cut, want %v and %g", c.settings, left, years, c.left, c.years)
		}
	}
	enginetest.OneDigest(t, enginetest.Parse(t, selectionStand), 2)
}

func TestSelectionRangesMustNotOverlap(t *testing.T) {
	p := enginetest.Parse(t, strings.Replace(selectionStand, "0.32 }", "0.32 }, { from = 90, to = 200 }", 1))
	if got := engine.Check(p).Error(); !strings.Contains(got, "targets.2.from: 90 cm is not above the range before") {
		t.Errorf("got %q", got)
	}
}
