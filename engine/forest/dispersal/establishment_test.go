package dispersal_test

import (
	"slices"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/forest"
)

func TestGerminationKeepsItsShareOfEachCell(t *testing.T) {
	sim := run(t, lone+bath(10)+behavior("germination", "seed", "share = 0.33"))
	seeds := enginetest.GridValues(t, sim, seedGrid, "seeds_0")
	if low, high := slices.Min(seeds), slices.Max(seeds); low != 3 || high != 4 {
		t.Errorf("cells keep from %v to %v seeds, want 3 or 4", low, high)
	}
	expectBinomial(t, "cells with a fourth seed", allSeeds(t, sim)-3*3600, 3600, 0.3)
}

func TestSeedsMeetTheMeanSeedbedOfTheirCell(t *testing.T) {
	// The westmost metre is all scarified: half of each cell in the first column of seeds.
	ground := cells("Substrate", 1, 120) + "members = [{ name = 'scarsoil', type = 'float' }]\ncells = [{ x = 0, y = 0, member = 'scarsoil', value = '1' }]\n" +
		behavior("substrate", "adult", "moss = 0.5")
	sim := run(t, lone+ground+bath(100)+behavior("seedbed-survival", "seed", "scarified_soil = 0.9\nlitter = 0.2\nmoss = 0"))
	expectBinomial(t, "survivors in the first column", seedsWhere(t, sim, func(x, _ float64) bool { return x < 2 }), 6000, 0.5)
	expectBinomial(t, "survivors elsewhere", seedsWhere(t, sim, func(x, _ float64) bool { return x > 2 }), 354_000, 0.1)
	enginetest.Near(t, "favorability", float64(enginetest.GridValues(t, sim, "Substrate Favorability", "Favorability Index0")[0]), 0.9, 1e-6)
}

func TestGapsHaveChancesOfTheirOwn(t *testing.T) {
	sim := run(t, lone+behavior("substrate", "adult", "")+behavior("gap-dispersal", "adult", "canopy.str = 0\ngap.str = 0")+
		behavior("non-spatial-dispersal", "adult", "slope = 0\nbath = 1")+behavior("gap-seedbed-survival", "seed", "canopy.litter = 1\ngap.litter = 0"))
	enginetest.Near(t, "survivors under the one tree", seedsWhere(t, sim, func(x, y float64) bool { return x == 60 && y == 60 }), 64, 0)
	enginetest.Near(t, "all survivors", allSeeds(t, sim), 64, 0)
}

func TestFractionsOfSeedsAreSparedOnlyOnRequest(t *testing.T) {
	barren := lone + behavior("substrate", "adult", "") + bath(0.25) + behavior("seedbed-survival", "seed", "litter = 0")
	enginetest.Near(t, "seeds", allSeeds(t, run(t, barren)), 0, 0)
	expectBinomial(t, "cells spared", 4*allSeeds(t, run(t, barren, "behavior.seedbed-survival.spare_fractions=true")), 3600, 0.75)
}

func TestEachSeedComesUpInItsCell(t *testing.T) {
	for diameter, stage := range map[string]uint8{"0.1": forest.Seedling, "3": forest.Sapling} {
		sim := run(t, lone+behavior("spatial-dispersal", "adult", "str = 3000")+behavior("establishment", "seed", "")+cells(seedGrid, 7, 11),
			"trees.new_seedling_diameter="+diameter)
		trees, seeds := sim.Populations()[0].(*forest.Trees), enginetest.GridValues(t, sim, seedGrid, "seeds_0")
		western, usual := 0.0, trees.Stand.NewSeedlingDiameter
		for row := 1; row < trees.Len(); row++ {
			cell := sim.Grid(seedGrid).CellAt(trees.X.At(row), trees.Y.At(row))
			if middle, _ := sim.Grid(seedGrid).Bounds(cell).Centre(); trees.X.At(row) < middle {
				western++
			}
			if seeds[cell]--; trees.Stage.V[row] != stage {
				t.Fatalf("%s is at the wrong stage", trees.Describe(row))
			}
			enginetest.Near(t, "diameter", trees.Diam10.At(row), usual, usual*0.000501)
			if stage == forest.Seedling {
				enginetest.Near(t, "height", trees.Height.At(row), trees.Allometry.Height(0, stage, trees.Diam10.At(row)), 1e-7)
			}
		}
		if slices.Min(seeds) != 0 || slices.Max(seeds) != 0 {
			t.Errorf("seeds and seedlings differ by %v to %v a cell", slices.Min(seeds), slices.Max(seeds))
		}
		expectBinomial(t, "seedlings in the western half of their cell", western, 3000, 0.5)
	}
}

func TestFractionOfASeedIsThatChanceOfASeedling(t *testing.T) {
	sim := run(t, lone+bath(0.25)+behavior("establishment", "seed", ""))
	expectBinomial(t, "seedlings", float64(sim.Populations()[0].Count()-1), 3600, 0.25)
}
