package disturbance_test

import (
	"math"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/forest/disturbance"
)

func planting(rows string) string {
	return "[[behavior]]\nid = 'plant'\nkind = 'planting'\nplantings = [" + rows + "]\n"
}

func TestRandomPlantingIsEvenOverOverlappingRectangles(t *testing.T) {
	_, trees := run(t, hectare+planting("{ density = 10000, area = '0 0 50 50; 25 25 75 75' }"))
	enginetest.Near(t, "seedlings", float64(trees.Len()), 4375, 0)
	inBoth := 0.0
	for row := range trees.Len() {
		low, high := min(trees.X.At(row), trees.Y.At(row)), max(trees.X.At(row), trees.Y.At(row))
		if high >= 75 || high >= 50 && low < 25 {
			t.Fatalf("%s is outside the area", trees.Describe(row))
		}
		if low >= 25 && high < 50 {
			inBoth++
		}
	}
	enginetest.Near(t, "seedlings where the rectangles overlap", inBoth, 625, 95)
}

func TestMixtureSharesOneGridOfSpots(t *testing.T) {
	sim, trees := run(t, hectare+planting(`
		{ species = 'Fir', pattern = 'gridded', share = 20 }, { species = 'Oak', pattern = 'gridded', share = 80 }`), "behavior.plant.diameter.Oak=0.5")
	spots := map[[2]float32]bool{}
	for row := range trees.Len() {
		spots[[2]float32{trees.X.V[row], trees.Y.V[row]}] = math.Mod(trees.X.At(row), 2) == 1 && math.Mod(trees.Y.At(row), 2) == 1
		want := []float64{0.1, 0.5}[trees.SpeciesOf(row)]
		enginetest.Near(t, "diameter", trees.Diam10.At(row), want, want*0.00051)
	}
	for spot, odd := range spots {
		if !odd {
			t.Fatalf("%v is off the grid", spot)
		}
	}
	if len(spots) != 2500 || trees.Len() != 2500 {
		t.Errorf("%d seedlings fill %d spots, want 2500", trees.Len(), len(spots))
	}
	enginetest.Near(t, "firs", count(trees, 0, forest.Seedling), 500, 80)
	enginetest.Near(t, "firs recorded", enginetest.GridTotal(t, sim, disturbance.PlantingGrid, "planted0"), count(trees, 0, forest.Seedling), 0)
}

func TestFullSharesAreSeparatePlantingsAndShortOnesLeaveGaps(t *testing.T) {
	_, trees := run(t, hectare+planting("{ species = 'Fir' }, { species = 'Oak', share = 50 }"))
	enginetest.Near(t, "firs", count(trees, 0, forest.Seedling), 1000, 0)
	enginetest.Near(t, "oaks", count(trees, 1, forest.Seedling), 500, 64)
}
