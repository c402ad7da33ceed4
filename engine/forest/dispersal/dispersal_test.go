package dispersal_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/enginetest"
)

const seedGrid = "Dispersed Seeds"

// lone has one parent of 30 cm in the middle of a cell.
const lone = `species = ['Fir']
run.length = '1 year'
site = { width = 120, height = 120 }
trees.step = '1 year'
trees.map = [{ species = 'Fir', stage = 'adult', x = 60, y = 60, diameter = 30 }]
`

func behavior(kind, stages, values string) string {
	var apply []string
	for stage := range strings.FieldsSeq(stages) {
		apply = append(apply, stage+" = 'all'")
	}
	return fmt.Sprintf("[[behavior]]\nid = '%s'\nkind = '%[1]s'\napply = { %s }\n%s\n", kind, strings.Join(apply, ", "), values)
}

func cells(name string, width, height float64) string {
	return fmt.Sprintf("[[grid]]\nname = '%s'\ncell_width = %v\ncell_height = %v\n", name, width, height)
}

func run(t *testing.T, text string, settings ...string) *engine.Simulation {
	t.Helper()
	return enginetest.Run(t, enginetest.Parse(t, text, settings...), 1)
}

// seedsWhere counts the seeds in the cells whose centres pass a test.
func seedsWhere(t *testing.T, sim *engine.Simulation, chosen func(x, y float64) bool) (total float64) {
	t.Helper()
	for cell, count := range enginetest.GridValues(t, sim, seedGrid, "seeds_0") {
		if chosen(sim.Grid(seedGrid).Bounds(cell).Centre()) {
			total += float64(count)
		}
	}
	return total
}

func allSeeds(t *testing.T, sim *engine.Simulation) float64 {
	t.Helper()
	return enginetest.GridTotal(t, sim, seedGrid, "seeds_0")
}

func expectBinomial(t *testing.T, what string, got, n, p float64) {
	t.Helper()
	enginetest.Near(t, what, got, n*p, 4*math.Sqrt(n*p*(1-p)))
}

func TestCropFollowsDiameterAndStep(t *testing.T) {
	text := lone + behavior("spatial-dispersal", "adult", "str = 100\nbeta = 3")
	enginetest.Near(t, "seeds", allSeeds(t, run(t, text, "trees.map.1.diameter=60", "trees.step=5 years", "run.length=10 years")), 4000, 0)
	enginetest.Near(t, "seeds of too small a tree", allSeeds(t, run(t, text, "behavior.spatial-dispersal.min_dbh=31")), 0, 0)
}

func TestSeedsFollowTheKernelInEveryDirection(t *testing.T) {
	const n = 40_000
	for kernel, withinTen := range map[string]float64{
		"dispersal = 0.01, theta = 2":                 1 - math.Exp(-1),
		"shape = 'lognormal', peak = 6, spread = 0.5": (1 + math.Erf((math.Log(10.0/6)-0.5)/0.5/math.Sqrt2)) / 2,
	} {
		sim := run(t, lone+behavior("spatial-dispersal", "adult", "str = 40000\nkernel = { "+kernel+" }")+cells(seedGrid, 0.4, 0.5))
		expectBinomial(t, kernel, seedsWhere(t, sim, func(x, y float64) bool { return math.Hypot(x-60, y-60) < 10 }), n, withinTen)
		expectBinomial(t, "seeds to the north-west", seedsWhere(t, sim, func(x, y float64) bool { return x < 60 && y > 60 }), n, 0.25)
		expectBinomial(t, "seeds nearer east or west", seedsWhere(t, sim, func(x, y float64) bool { return math.Abs(x-60) > math.Abs(y-60) }), n, 0.5)
	}
}

func TestTorusOfAnyShapeLosesNoSeed(t *testing.T) {
	enginetest.Property(t, func(r *rapid.T) {
		metres := func(name string, low, high float64) float64 { return rapid.Float64Range(low, high).Draw(r, name) }
		width, height := metres("width", 2, 150), metres("height", 2, 150)
		shed := rapid.SampledFrom([]string{
			behavior("spatial-dispersal", "adult", "str = 500"), behavior("gap-dispersal", "adult", "canopy.str = 500\ngap.str = 500"),
		}).Draw(r, "behavior")
		sim := run(t, lone+shed+cells(seedGrid, metres("cell width", 2, 200), metres("cell height", 2, 20)),
			fmt.Sprint("site.width=", width), fmt.Sprint("site.height=", height),
			fmt.Sprint("trees.map.1.x=", width*metres("x", 0, 0.9999)), fmt.Sprint("trees.map.1.y=", height*metres("y", 0, 0.9999)))
		if got := allSeeds(t, sim); got != 500 {
			r.Fatalf("%v of 500 seeds landed", got)
		}
	})
}

func TestBoundedPlotLosesWhatCrossesItsEdge(t *testing.T) {
	sim := run(t, lone+behavior("spatial-dispersal", "adult", "str = 8000"), "site.edges=bounded", "trees.map.1.x=0", "trees.map.1.y=0")
	expectBinomial(t, "seeds from a corner", allSeeds(t, sim), 8000, 0.25)
}

func TestOnlyStumpsOfThisStepSprout(t *testing.T) {
	const cut = "[[behavior]]\nid = 'cut'\nkind = 'harvest'\ncuts = [{ time = '1 year', amount = 100 }]\n"
	for kind, crop := range map[string]string{"spatial-dispersal": "", "gap-dispersal": "gap.str = 70"} {
		text := lone + cut + behavior(kind, "adult stump", "stump_str = 70\n"+crop)
		enginetest.Near(t, kind, allSeeds(t, run(t, text)), 70, 0)
		enginetest.Near(t, kind+" a year later", allSeeds(t, run(t, text, "run.length=2 years")), 0, 0)
	}
	asTrees := lone + cut + behavior("spatial-dispersal", "adult stump", "str = 40\nstumps_as_trees = true")
	enginetest.Near(t, "a stump with the crop of a tree", allSeeds(t, run(t, asTrees)), 40, 0)
}

// ring is a kernel that throws every seed to within a metre of a distance.
func ring(cover string, distance, str float64) string {
	return fmt.Sprintf("%s = { str = %v, kernel = { shape = 'lognormal', peak = %v, spread = 0.002 } }\n", cover, str, distance+0.5)
}

func TestGapsDecideWhereSeedsStop(t *testing.T) {
	const n = 4000
	// Canopy is the one cell that holds the parent, or with "most_in_gap = 1" nowhere.
	for _, c := range []struct {
		name, values    string
		cell            float64
		distance, share float64
	}{
		{"under canopy throughout", ring("canopy", 10, n) + ring("gap", 30, n), 120, 10, 1},
		{"thinned under canopy", ring("canopy", 10, n/4) + ring("gap", 30, n), 120, 10, 0.25},
		{"carried on in a gap", ring("canopy", 10, n) + ring("gap", 30, n), 2, 30, 1},
		{"not carried back in a gap", ring("canopy", 30, n) + ring("gap", 10, n/2), 2, 30, 0.5},
		{"from a gap", "most_in_gap = 1\n" + ring("canopy", 30, n) + ring("gap", 10, n), 2, 10, 1},
	} {
		sim := run(t, lone+behavior("gap-dispersal", "adult", c.values)+cells(seedGrid, c.cell, c.cell))
		near := func(x, y float64) bool { return math.Abs(math.Hypot(x-60, y-60)-c.distance-0.5) < c.cell }
		expectBinomial(t, c.name, seedsWhere(t, sim, near), n, c.share)
	}
}

func TestCanopyStopsSeedsThatCrossAGap(t *testing.T) {
	// Cells are strips 8 m wide. Two trees too small to be parents of note close the one from 72 to 80 m.
	wall := strings.Replace(lone, "}]", "}, { species = 'Fir', stage = 'adult', x = 75, y = 1, diameter = 10 }, { species = 'Fir', stage = 'adult', x = 75, y = 2, diameter = 10 }]", 1)
	values := "most_in_gap = 1\n" + ring("canopy", 40, 4000) + ring("gap", 40, 4000)
	sim := run(t, wall+behavior("gap-dispersal", "adult", values)+cells(seedGrid, 8, 120), "behavior.gap-dispersal.canopy.beta=20", "behavior.gap-dispersal.gap.beta=20")
	enginetest.Near(t, "seeds beyond the canopy", seedsWhere(t, sim, func(x, _ float64) bool { return x > 80 }), 0, 0)
	expectBinomial(t, "seeds in it", seedsWhere(t, sim, func(x, _ float64) bool { return x > 72 }), 4000, math.Acos(12/40.5)/math.Pi)
	enginetest.Near(t, "gaps", enginetest.GridTotal(t, sim, seedGrid, "Is Gap"), 14, 0)
}

func TestEvenRainFollowsBasalAreaAndCellSize(t *testing.T) {
	sim := run(t, lone+behavior("non-spatial-dispersal", "adult", "slope = 2\nbath = 0.5")+cells(seedGrid, 50, 10), "trees.step=2 years", "run.length=2 years")
	seeds, density := enginetest.GridValues(t, sim, seedGrid, "seeds_0"), 2*(2*math.Pi*0.15*0.15/1.44+0.5)
	enginetest.Near(t, "a whole cell", float64(seeds[0]), 500*density, 1e-3)
	enginetest.Near(t, "a cell at the edge", float64(seeds[2]), 200*density, 1e-3)
}

// bath puts the given number of seeds in each of 3600 cells.
func bath(seeds float64) string {
	return cells(seedGrid, 2, 2) + behavior("non-spatial-dispersal", "adult", fmt.Sprint("slope = 0\nbath = ", seeds/4))
}

func TestNoiseHasItsMeanAndVariance(t *testing.T) {
	for noise, want := range map[string][2]float64{
		"none": {3, 0}, "Poisson": {3, 3}, "normal": {3, 0.25}, "negative binomial": {3, 3 + 9.0/2},
		"lognormal": {math.Exp(3.125), (math.Exp(0.25) - 1) * math.Exp(6.25)},
	} {
		sim := run(t, lone+"seed_rain = { noise = '"+noise+"', deviation = 0.5, clumping = 2 }\n"+bath(3))
		variance := 0.0
		for _, count := range enginetest.GridValues(t, sim, seedGrid, "seeds_0") {
			variance += math.Pow(float64(count)-want[0], 2) / 3600
		}
		enginetest.Near(t, noise+" mean", allSeeds(t, sim)/3600, want[0], 4*math.Sqrt(want[1]/3600))
		enginetest.Near(t, noise+" variance", variance, want[1], 0.2*want[1])
	}
}

func TestBadDispersalIsExplained(t *testing.T) {
	establish := behavior("establishment", "seed", "")
	for text, phrases := range map[string][]string{
		behavior("gap-dispersal", "adult", "gap.kernel.dispersal = 900"):        {"gap.kernel.shape.Fir", "widen it"},
		"seed_rain = { noise = 'negative binomial', clumping = 0 }\n" + bath(1): {"seed_rain.clumping.Fir", "above 0"},
		establish: {"reads seeds", "Add a dispersal behavior"},
		bath(1) + establish + behavior("germination", "seed", ""): {"Move Germination above it"},
		bath(1) + behavior("seedbed-survival", "seed", ""):        {"Add a substrate behavior"},
	} {
		enginetest.Mentions(t, engine.Check(enginetest.Parse(t, lone+text)).Err(), phrases...)
	}
	stumps := enginetest.Parse(t, lone+behavior("spatial-dispersal", "stump", ""), "behavior.spatial-dispersal.stump_str=")
	enginetest.Mentions(t, engine.Check(stumps).Err(), "stump_str.Fir", "applied to stumps")
}

func TestRunawaySeedRainEndsTheRun(t *testing.T) {
	for _, text := range []string{behavior("spatial-dispersal", "adult", "str = 1e12"), bath(1e12), "seed_rain.noise = 'lognormal'\n" + bath(800)} {
		enginetest.Mentions(t, enginetest.Start(t, enginetest.Parse(t, lone+text), 1).Run(t.Context()), "Fir", "the limit")
	}
}

func TestOneDigest(t *testing.T) {
	enginetest.OneDigest(t, enginetest.Parse(t, lone+"seed_rain.noise = 'Poisson'\ntrees.densities = [{ species = 'Fir', from = 10, to = 50, per_hectare = 200 }]\n"+
		"[[behavior]]\nid = 'cut'\nkind = 'harvest'\ncuts = [{ time = '2 years' }]\n"+behavior("substrate", "adult", "")+
		behavior("spatial-dispersal", "adult", "str = 150")+behavior("gap-dispersal", "adult stump", "canopy.str = 150\nstump_str = 9")+
		behavior("non-spatial-dispersal", "adult", "")+behavior("gap-seedbed-survival", "seed", "")+
		behavior("germination", "seed", "share = 0.05")+behavior("establishment", "seed", ""), "run.length=2 years"), 4)
}

func TestSeedsFlyDueEastOnRequest(t *testing.T) {
	sim := run(t, lone+behavior("spatial-dispersal", "adult", "str = 500\ndue_east = true"))
	enginetest.Near(t, "seeds to the east", seedsWhere(t, sim, func(x, y float64) bool { return x >= 60 && y == 60 }), 500, 0)
}
