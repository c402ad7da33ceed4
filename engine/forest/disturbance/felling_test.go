package disturbance_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/forest/disturbance"
)

const hectare = `species = ['Fir', 'Oak']
run.length = '10 years'
site = { width = 100, height = 100 }
`

// fiveOfEach has firs and oaks of 10 to 50 cm, each at an x equal to its DBH. Their basal areas
// are as 1, 4, 9, 16 and 25, in units of 0.00785 m².
func fiveOfEach() string {
	var trees []string
	for dbh := 10; dbh <= 50; dbh += 10 {
		for y, species := range []string{"Fir", "Oak"} {
			trees = append(trees, fmt.Sprintf("{ species = '%s', stage = 'adult', x = %d, y = %d, diameter = %[2]d }", species, dbh, y))
		}
	}
	return hectare + "trees.map = [" + strings.Join(trees, ", ") + "]\n"
}

const crowded = hectare + `trees.densities = [
  { species = 'Fir', class = 'trees by DBH', from = 1, to = 41, per_hectare = 4000 },
  { species = 'Oak', class = 'new seedlings', per_hectare = 4000 },
  { species = 'Oak', class = 'snags by DBH', from = 20, to = 30, per_hectare = 50 }]
`

func harvest(cuts string) string {
	return "[[behavior]]\nid = 'cut'\nkind = 'harvest'\ncuts = [" + cuts + "]\n"
}

func run(t *testing.T, text string, settings ...string) (*engine.Simulation, *forest.Trees) {
	t.Helper()
	sim := enginetest.Run(t, enginetest.Parse(t, text, settings...), 1)
	return sim, sim.Populations()[0].(*forest.Trees)
}

func count(trees *forest.Trees, species int, stage uint8) (n float64) {
	for row := range trees.Len() {
		if trees.SpeciesOf(row) == species && trees.Stage.V[row] == stage {
			n++
		}
	}
	return n
}

func TestCutsLeaveTheRightTrees(t *testing.T) {
	const small = ", order = 'smallest first'"
	for cut, want := range map[string][]float32{
		"measure = '% of basal area', amount = 100":                         nil,
		"measure = '% of basal area', amount = 40":                          {30, 50}, // 22 units: 16 + 4 + 1
		"measure = '% of basal area', amount = 42" + small:                  {50},     // 30 units are nearer to 23.1 than 14 are
		"measure = '% of basal area', amount = 38" + small:                  {40, 50},
		"measure = '% of basal area', amount = 70, to = 30":                 {10, 20, 40, 50},
		"measure = 'basal area per ha', amount = 0.23":                      {10, 30, 40},
		"measure = 'basal area per ha', amount = 0.41, area = '0 0 50 100'": {20, 50}, // half a hectare, without the 50
		"measure = 'stems per ha', amount = 2":                              {10, 20, 30},
		"measure = 'stems per ha', amount = 2, from = 20" + small:           {10, 40, 50},
		"measure = 'stems per ha', amount = 3, first = 'x 0 15; dbh 30 30'": {20, 40},
		"measure = 'basal area per ha', amount = 0.1, first = 'dbh 30 40'":  {10, 20, 40, 50}, // the 40 is too large, which spares the rest
		"measure = '% of stems', amount = 100, from = 20, to = 40":          {10, 50},
		"measure = '% of stems', amount = 100, time = '11 years'":           {10, 20, 30, 40, 50},
	} {
		_, trees := run(t, fiveOfEach()+harvest("{ "+cut+" }"))
		for species := range 2 {
			var left []float32
			for row, dbh := range trees.DBH.V {
				if trees.SpeciesOf(row) == species {
					left = append(left, dbh)
				}
			}
			if !slices.Equal(left, want) {
				t.Errorf("%s leaves %v of species %d, want %v", cut, left, species, want)
			}
		}
	}
}

func TestCutFallsInTheStepThatReachesIt(t *testing.T) {
	for time, want := range map[string]int64{"0 years": 1, "5 years": 1, "6 years": 2, "10 years": 2} {
		sim := enginetest.Start(t, enginetest.Parse(t, fiveOfEach()+harvest("{ amount = 100, time = '"+time+"' }")), 1)
		for sim.Populations()[0].Count() > 0 && !sim.Done() {
			enginetest.Must(t, sim.Step(t.Context()))
		}
		if sim.StepsDone() != want || sim.Populations()[0].Count() > 0 {
			t.Errorf("a cut at %s was done by step %d, want %d", time, sim.StepsDone(), want)
		}
	}
}

func TestResultsHoldOnlyThisStepsCut(t *testing.T) {
	plan := fiveOfEach() + harvest(`
		{ species = 'Oak', area = '0 0 48 8', type = 'gap', amount = 100, from = 0, to = 15 },
		{ species = 'Oak', area = '0 0 48 8', type = 'gap', amount = 100, from = 15, to = 99 },
		{ species = 'Fir', area = '40 0 64 8', amount = 0 }`)
	sim, _ := run(t, plan)
	for member, want := range map[string]float64{
		"Cut Density_0_1": 1, "Cut Density_1_1": 3, "Cut Density_0_0": 0, "Cut Basal Area_1_1": 29 * math.Pi / 400,
	} {
		enginetest.Near(t, member, enginetest.GridTotal(t, sim, disturbance.HarvestGrid, member), want, 1e-6)
	}
	types := enginetest.GridValues(t, sim, disturbance.HarvestGrid, "Harvest Type")[:9]
	if want := []float32{1, 1, 1, 1, 1, 1, 0, 0, -1}; !slices.Equal(types, want) {
		t.Errorf("the first cells' types are %v, want %v", types, want)
	}
	sim, _ = run(t, plan, "run.length=15 years")
	enginetest.Near(t, "stems a step later", enginetest.GridTotal(t, sim, disturbance.HarvestGrid, "Cut Density_1_1"), 0, 0)
	enginetest.Near(t, "types a step later", enginetest.GridTotal(t, sim, disturbance.HarvestGrid, "Harvest Type"), -13*13, 0)
}

func TestPercentagesAreChances(t *testing.T) {
	sim, trees := run(t, crowded+harvest("{ amount = 25 }, { measure = '% of seedlings', amount = 60 }"))
	enginetest.Near(t, "firs left", count(trees, 0, forest.Sapling)+count(trees, 0, forest.Adult), 3000, 110)
	enginetest.Near(t, "seedlings left", count(trees, 1, forest.Seedling), 1600, 125)
	enginetest.Near(t, "snags left", count(trees, 1, forest.Snag), 50, 0)
	enginetest.Near(t, "seedlings recorded", enginetest.GridTotal(t, sim, disturbance.HarvestGrid, "Cut Seedlings_1"), 4000-count(trees, 1, forest.Seedling), 0)
}

const snagDecay = `[[behavior]]
id = 'decay'
kind = 'snag-decay'
apply = { snag = 'all' }
snag_fall.alpha = -100
`

func TestSnagsAreCutUpToTheirClass(t *testing.T) {
	for class, want := range []float64{50, 0} { // all start in class 1
		_, trees := run(t, crowded+harvest(fmt.Sprintf("{ time = '5 years', amount = 100, snag_class = %d }", class))+snagDecay, "run.length=5 years")
		enginetest.Near(t, fmt.Sprint("snags left by a cut up to class ", class), count(trees, 1, forest.Snag), want, 0)
	}
}

const outbreak = "[[behavior]]\nid = 'budworm'\nkind = 'episodic-mortality'\nepisodes = [{ species = 'Fir', measure = 'stems per ha', amount = 2 }]\n"

func TestOutbreaksLeaveSnagsAndCutsDoNot(t *testing.T) {
	sim, trees := run(t, fiveOfEach()+harvest("{ species = 'Oak', amount = 100 }")+snagDecay+outbreak)
	if trees.Len() != 5 || count(trees, 0, forest.Snag) != 2 || forest.Cause(trees.SnagCause.V[4]) != forest.Disease {
		t.Errorf("%d trees stand, %v of them snags; want 5, the 2 largest dead of disease", trees.Len(), count(trees, 0, forest.Snag))
	}
	enginetest.Near(t, "basal area killed", enginetest.GridTotal(t, sim, disturbance.EpisodeGrid, "Cut Basal Area_0_0"), 41*math.Pi/400, 1e-6)
}

func TestCutFromTheLargestNeverPassesItsTargetNorStopsShort(t *testing.T) {
	enginetest.Property(t, func(r *rapid.T) {
		target := rapid.Float64Range(0, 0.5).Draw(r, "target")
		_, trees := run(t, fiveOfEach()+harvest(fmt.Sprintf("{ species = 'Fir', measure = 'basal area per ha', amount = %.17g }", target)))
		cut, smallest := 55*math.Pi/400, math.Inf(1)
		for row := range trees.Len() {
			if area := forest.BasalArea(trees.DBH.At(row)); trees.SpeciesOf(row) == 0 {
				cut, smallest = cut-area, min(smallest, area)
			}
		}
		if cut > target+1e-9 || cut+smallest < target-1e-9 {
			r.Fatalf("cut %v m², and left a tree of %v", cut, smallest)
		}
	})
}

func TestBadPlansAreExplained(t *testing.T) {
	for plan, phrases := range map[string][]string{
		harvest("{}, { amount = 120 }"):                               {"behavior.cut.cuts.2.amount", "more than 100 %"},
		harvest("{ from = 30, to = 20 }"):                             {"cuts.1.from", "lower it"},
		harvest("{ area = '100 0 120 20' }"):                          {"cuts.1.area", "outside the plot"},
		harvest("{ measure = 'stems per ha', first = 'hieght 1 2' }"): {"cuts.1.first", "height"},
		planting("{ pattern = 'gridded', spacing = 9 }"):              {"plantings.1.spacing", "larger cells"},
		planting("{ pattern = 'gridded', spacing = 0.001 }"):          {"plantings.1.spacing", "the limit"},
		planting("{ density = 1e12 }"):                                {"plantings.1.density", "the limit"},
	} {
		enginetest.Mentions(t, engine.Check(enginetest.Parse(t, hectare+plan)).Err(), phrases...)
	}
	var first disturbance.Priorities
	enginetest.Mentions(t, first.UnmarshalText([]byte("growth 5 1")), "lowest and highest")
}

func TestOneDigest(t *testing.T) {
	cuts := harvest("{ time = '5 years' }, { measure = '% of basal area', first = 'height 3 9', area = '5 5 60 60; 40 40 90 70' }")
	enginetest.OneDigest(t, enginetest.Parse(t, crowded+cuts+outbreak+planting("{}, { time = '5 years', pattern = 'gridded' }")), 4)
}

func TestTreesCanQueueByHeightInCells(t *testing.T) {
	// The first two share a cell, where the thinner is the taller.
	const stand = hectare + `trees.map = [
  { species = 'Fir', x = 1, y = 1, diameter = 40, height = 15 },
  { species = 'Fir', x = 2, y = 1, diameter = 20, height = 18 },
  { species = 'Fir', x = 9, y = 1, diameter = 30, height = 10 }]
`
	for _, c := range []struct {
		order, byHeight string
		left            []float32
	}{
		{"largest first", "false", []float32{20, 30}},
		{"largest first", "true", []float32{40, 20}},
		{"smallest first", "false", []float32{40, 30}},
		{"smallest first", "true", []float32{40, 20}},
	} {
		_, trees := run(t, stand+harvest("{ measure = 'stems per ha', amount = 1, order = '"+c.order+"' }"), "behavior.cut.by_height_in_cells="+c.byHeight)
		if !slices.Equal(trees.DBH.V, c.left) {
			t.Errorf("%+v: %v are left", c, trees.DBH.V)
		}
	}
}
