package mortality_test

import (
	"fmt"
	"maps"
	"math"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/pop"
)

const (
	// cohortSize trees of one size stand on one hectare.
	cohortSize = 20_000
	cohortPlot = "species = ['Aspen']\nrun.length = '5 years'\nsite = { width = 100, height = 100 }\n"
	ringWidth  = "[[behavior]]\nid = 'growth'\nkind = 'constant-radial-growth'\napply = { sapling = 'all' }\nring_width = %v\n"
)

func cohort(class string, dbh float64) string {
	return fmt.Sprintf("%strees.densities = [{ species = 'Aspen', class = '%s by DBH', from = %v, to = %v, per_hectare = %d }]\n",
		cohortPlot, class, dbh-1e-4, dbh, cohortSize)
}

func killer(kind, stage, values string) string {
	return fmt.Sprintf("[[behavior]]\nid = %q\nkind = %[1]q\napply = { %s = 'all' }\n%s\n", kind, stage, values)
}

func finalTrees(t *testing.T, text string, settings ...string) *forest.Trees {
	t.Helper()
	return enginetest.Run(t, enginetest.Parse(t, text, settings...), 1).Populations()[0].(*forest.Trees)
}

// expectDeaths allows four standard errors, and none where the outcome is certain.
func expectDeaths(t *testing.T, name string, trees *forest.Trees, chance float64) {
	t.Helper()
	enginetest.Near(t, name+": the share that died", 1-float64(trees.Count())/cohortSize, chance, 4*math.Sqrt(chance*(1-chance)/cohortSize))
}

func TestTreesDieWithTheChanceOfEachEquation(t *testing.T) {
	growing := func(mm float64) string { return cohort("trees", 3) + fmt.Sprintf(ringWidth, mm) }
	const senescence = "alpha = -4\nbeta = 0.1\nonset = 40\nplateau = 61"
	overFiveYears := func(logOdds float64) float64 { return 1 - math.Pow(1+math.Exp(logOdds), -5) }
	for name, c := range map[string]struct {
		text   string
		chance float64
	}{
		"stochastic":          {cohort("trees", 3) + killer("stochastic-mortality", "sapling", "rate = 0.1"), 1 - math.Pow(0.9, 5)},
		"stochastic, never":   {cohort("trees", 3) + killer("stochastic-mortality", "sapling", "rate = 0"), 0},
		"stochastic, always":  {cohort("trees", 3) + killer("stochastic-mortality", "sapling", "rate = 1"), 1},
		"another stage":       {cohort("trees", 3) + killer("stochastic-mortality", "adult", "rate = 1"), 0},
		"GMF":                 {growing(0.2) + killer("gmf-mortality", "sapling", "at_zero_growth = 0.8\ndecline = 5"), 1 - (1-0.8/math.E)*(1-0.8/math.E)},
		"GMF without growth":  {growing(0) + killer("gmf-mortality", "sapling", "at_zero_growth = 0.1"), 1},
		"BC":                  {growing(0.2) + killer("bc-mortality", "sapling", "at_zero_growth = 0.3\ndecline = 5"), 1 - math.Exp(-1.5/math.E)},
		"BC without growth":   {growing(0) + killer("bc-mortality", "sapling", "at_zero_growth = 0.1"), 1 - math.Exp(-0.5)},
		"senescence":          {cohort("trees", 50) + killer("senescence", "adult", senescence), overFiveYears(-3)},
		"senescence, plateau": {cohort("trees", 90) + killer("senescence", "adult", senescence), overFiveYears(-2)},
	} {
		expectDeaths(t, name, finalTrees(t, c.text), c.chance)
	}
}

func TestSnagsFollowTheWeibullCurveOfTheirSize(t *testing.T) {
	const curves = "small = { a = 0.1, b = 1 }\nmedium = { a = 0.05, b = 3 }\nlarge = { a = 0.02, b = 0.5 }"
	// Snags age after each step, so the fourth finds them 15 years old.
	for dbh, hazard := range map[float64]float64{20: 1.5, 21: 0.75 * 0.75 * 0.75, 41: math.Sqrt(0.3)} {
		text := cohort("snags", dbh) + killer("weibull-snag-fall", "snag", curves)
		expectDeaths(t, fmt.Sprint("DBH ", dbh), finalTrees(t, text, "run.length=20 years"), 1-math.Exp(-hazard))
		expectDeaths(t, "new snags", finalTrees(t, text), 0)
	}
}

func TestSelfThinningFollowsTheNeighboursOfEachTree(t *testing.T) {
	// On a torus this small, a radius of 3 m holds every other tree once.
	const stems, area = 2000.0, math.Pi * 9 / 1e4
	thinning := cohort("trees", 3) + killer("density-self-thinning", "sapling", "radius = 3\ndensity_effect = 1e-6\nasymptote = 0.4")
	for setting, limit := range map[string]float64{"diameter_effect=0.1": 0.8, "diameter_effect=-0.05": 0.2, "min_density=707100": 0} {
		trees := finalTrees(t, thinning, "trees.step=1 year", "run.length=1 year", "site.width=4", "site.height=4",
			fmt.Sprint("trees.densities.1.per_hectare=", stems/0.0016), "behavior.density-self-thinning."+setting)
		density := (stems - 1) / area
		chance := limit * density / (limit/1e-6 + density)
		enginetest.Near(t, "the share that died with "+setting, 1-float64(trees.Count())/stems, chance, 4*math.Sqrt(chance*(1-chance)/stems))
	}
}

func TestRemovalLeavesSnagsOnlyInARunThatHasThem(t *testing.T) {
	dying := cohort("trees", 30) + killer("stochastic-mortality", "adult", "rate = 1")
	for stages, want := range map[string]map[pop.Stage]int{
		"sapling":             {forest.Adult: cohortSize},
		"adult":               {},
		"adult = 'all', snag": {forest.Snag: cohortSize},
	} {
		got := map[pop.Stage]int{}
		for _, stage := range finalTrees(t, dying+killer("remove-dead", stages, "")).Stage.V {
			got[stage]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("removing %s leaves %v, want %v", stages, got, want)
		}
	}
}

func TestMisusedMortalityIsExplained(t *testing.T) {
	plain, growing := cohort("trees", 3), cohort("trees", 3)+fmt.Sprintf(ringWidth, 1)
	for want, p := range map[string]*engine.Project{
		"set trees.step to 5 years": enginetest.Parse(t, growing+killer("gmf-mortality", "sapling", ""), "trees.step=1 year"),
		"set trees.step to 1 year":  enginetest.Parse(t, plain+killer("density-self-thinning", "sapling", "")),
		"Add a growth behavior":     enginetest.Parse(t, plain+killer("bc-mortality", "sapling", "")),
		"medium_up_to.Aspen":        enginetest.Parse(t, plain+killer("weibull-snag-fall", "snag", "medium_up_to = 10")),
	} {
		enginetest.Mentions(t, engine.Check(p).Err(), want)
	}
}

func TestMortalityByChanceHasOneDigest(t *testing.T) {
	text := cohort("trees", 9.9) + fmt.Sprintf(ringWidth, 0.3) + killer("bc-mortality", "sapling", "") + killer("density-self-thinning", "sapling", "") +
		killer("stochastic-mortality", "adult", "rate = 0.3") + killer("weibull-snag-fall", "snag", "small.a = 0.5") +
		killer("remove-dead", "sapling = 'all', adult = 'all', snag", "")
	enginetest.OneDigest(t, enginetest.Parse(t, text, "trees.step=1 year", "site.width=30"), 2, 5)
	enginetest.OneDigest(t, enginetest.Parse(t, cohort("trees", 3)+fmt.Sprintf(ringWidth, 0.3)+killer("gmf-mortality", "sapling", "")+
		killer("senescence", "sapling", "onset = 0"), "run.length=10 years", "site.width=30"), 2, 5)
}
