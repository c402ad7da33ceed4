package mortality_test

import (
	"math"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
)

// halfGrowth gives adults of 30 cm half their potential of 0.2 cm a year, which is a vigour of 1/4.
const halfGrowth = "[[behavior]]\nid = 'growth'\nkind = 'nci-growth'\nmax_growth = 0.2\nsize.width = 100\n" +
	"index.term = 'none'\ncrowding.slope = 0.693147\n"

var oneYear = []string{"trees.step=1 year", "run.length=1 year"}

func TestCompetitionKillsTreesFarBelowTheirPotential(t *testing.T) {
	for values, chance := range map[string]float64{
		"base = 0.09\nthreshold = 0.5":                               0.3,
		"base = 0.09\nthreshold = 0.24":                              0,
		"base = 0.0016\nthreshold = 0.5\npotential.max_growth = 0.4": 0.2,
	} {
		expectDeaths(t, values, finalTrees(t, cohort("trees", 30)+halfGrowth+killer("competition-mortality", "adult", values), oneYear...), chance)
	}
}

func TestCompetitionNeedsAPotentialAndYearlySteps(t *testing.T) {
	text := cohort("trees", 30) + halfGrowth + killer("competition-mortality", "adult", "")
	enginetest.Mentions(t, engine.Check(enginetest.Parse(t, text)).Err(), "set trees.step to 1 year")
	enginetest.Mentions(t, engine.Check(enginetest.Parse(t, text, oneYear[0], "behavior.growth.size.effect=power")).Err(),
		"potential", "Aspen adults have none")
}

func TestNCISurvivalIsScaledFromItsPeriodToTheStep(t *testing.T) {
	text := cohort("trees", 30) + killer("nci-mortality", "adult", "max_survival = 0.9\nperiod = 2\nsize.mode = 60\ncrowding.effect = 'none'")
	expectDeaths(t, "size effect", finalTrees(t, text), 1-math.Pow(0.9*math.Exp(-math.Ln2*math.Ln2/(2*1.5*1.5)), 2.5))

	undefined := enginetest.Parse(t, text, "behavior.nci-mortality.size.effect=shifted lognormal", "behavior.nci-mortality.size.shift=-50")
	enginetest.Mentions(t, enginetest.Start(t, undefined, 1).Run(t.Context()), "not a number")
}

func TestNeighbourhoodMortalityHasOneDigest(t *testing.T) {
	text := cohort("trees", 30) + halfGrowth + killer("competition-mortality", "adult", "threshold = 1") +
		killer("nci-mortality", "adult", "index.radius = 3") + killer("remove-dead", "adult", "")
	enginetest.OneDigest(t, enginetest.Parse(t, text, oneYear[0], "run.length=3 years", "trees.densities.1.per_hectare=5000"), 4)
}
