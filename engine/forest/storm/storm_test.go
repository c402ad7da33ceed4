package storm_test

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
)

// The western cell of two is sheltered; the eastern holds a big and a small adult.
const calmSite = `
species = ["Fir"]
run.length = "12 years"
site = { width = 100, height = 50 }
[trees]
step = "2 years"
map = [
  { species = "Fir", x = 10, y = 5, diameter = 36 },
  { species = "Fir", x = 70, y = 5, diameter = 36 },
  { species = "Fir", x = 80, y = 5, diameter = 11 },
]
[[grid]]
name = "Storm Susceptibility"
cell_width = 50
cell_height = 50
members = [{ name = "index" }]
cells = [{ x = 1, y = 0, member = "index", value = "1.5" }]
[[behavior]]
kind = "storms"
susceptibility = "mapped"
return_interval = { class_2 = 0, class_6 = 0 }
`

const site = calmSite + `scheduled = [{ time = "3 years", least = 0.2, most = 0.2 }, { time = "4 years", least = 0.8, most = 0.8 }, { time = "6 years", least = 0.2, most = 0.2 }]
`

// Where severity × √DBH is above 1 damage is certain, and above 4 it is heavy.
const damage = `[[behavior]]
kind = "storm-damage"
min_dbh = 12
medium_intercept = 1000
heavy_intercept = 4000
intensity = -1000
years_to_heal = 5
`

const removal = "[[behavior]]\nkind = 'remove-dead'\n"

// course returns what a function sees after each step.
func course(t *testing.T, p *engine.Project, see func(*engine.Simulation, *forest.Trees) any) string {
	t.Helper()
	var seen []string
	for sim := enginetest.Start(t, p, 1); !sim.Done(); {
		enginetest.Must(t, sim.Step(t.Context()))
		seen = append(seen, fmt.Sprint(see(sim, sim.Populations()[0].(*forest.Trees))))
	}
	return strings.Join(seen, " ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func cells(sim *engine.Simulation, member string) []float32 {
	return sim.Grid("Storm Damage").Members.Find(member).Floats()
}

func severities(sim *engine.Simulation) []float32 {
	return sim.Grid("Storm Damage").Packages.Members.Find("1dmg_index").Floats()
}

func TestScheduledStormsFollowTheMap(t *testing.T) {
	p := enginetest.Parse(t, site, "run.length=10 years")
	// Step 2 has 0.2 × 1.5 and, capped at 1, 0.8 × 1.5.
	expect(t, course(t, p, func(sim *engine.Simulation, _ *forest.Trees) any { return cells(sim, "dmg_index") }), "[0 0] [0 0.65] [0 0.3] [0 0] [0 0]")
	expect(t, course(t, p, func(sim *engine.Simulation, _ *forest.Trees) any { return cells(sim, "stormtime")[0] }), "2 0 0 2 4")
}

func TestDamageKeepsItsWorstDegreeAndThenHeals(t *testing.T) {
	wounds := func(_ *engine.Simulation, trees *forest.Trees) any { return trees.Member(forest.DamageMember).Floats() }
	expect(t, course(t, enginetest.Parse(t, site+damage), wounds), "[0 0 0] [0 2000 0] [0 2000 0] [0 2002 0] [0 2004 0] [0 0 0]")
	mild := enginetest.Parse(t, site+damage, "behavior.storms.scheduled.2.least=0", "behavior.storms.scheduled.2.most=0", "run.length=8 years")
	expect(t, course(t, mild, wounds), "[0 0 0] [0 1000 0] [0 1000 0] [0 1002 0]")
}

func TestKilledAdultsVanishOrStandAsSnags(t *testing.T) {
	const killer = "[[behavior]]\nkind = 'storm-killer'\nheavy.intercept = -100\nsnag_years = 5\n"
	stages := func(_ *engine.Simulation, trees *forest.Trees) any { return trees.Stage.V }
	withSnags := func(tipUp string) *engine.Project {
		return enginetest.Parse(t, site+damage+killer+removal, "behavior.storm-killer.tip_up="+tipUp,
			"behavior.storm-damage.apply.snag=all", "behavior.storm-killer.apply.snag=all", "behavior.remove-dead.apply.snag=all")
	}
	const gone = "[3 3 3] [3 3] [3 3] [3 3] [3 3] [3 3]"
	expect(t, course(t, enginetest.Parse(t, site+damage+killer+removal), stages), gone)
	expect(t, course(t, withSnags("1"), stages), gone)
	expect(t, course(t, withSnags("0"), stages), "[3 3 3] [3 5 3] [3 5 3] [3 5 3] [3 3] [3 3]")
}

const crowd = `
species = ["Fir"]
run.length = "1 year"
trees = { step = "1 year", densities = [{ species = "Fir", from = 25, to = 25, per_hectare = 2500 }] }
[[behavior]]
kind = "storms"
return_interval = { class_2 = 0, class_6 = 0 }
scheduled = [{ time = "1 year", least = 0.4, most = 0.4 }, { time = "1 year", least = 0.4, most = 0.4 }]
`

func TestChancesFollowTheEquations(t *testing.T) {
	const trees = 10000
	odds := func(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
	// Two storms, each with b × severity × √DBH = −2.
	sound, notHeavy := math.Pow(odds(3-2), 2), math.Pow(odds(4-2), 2)
	for behaviors, want := range map[string]float64{
		"kind = 'storm-direct-killer'": math.Pow(1-odds(-4+5*0.4), 2),
		"kind = 'storm-damage'\n[[behavior]]\nkind = 'storm-killer'\nheavy.intercept = -1": sound + (notHeavy-sound)*odds(1-0.5) + (1-notHeavy)*odds(-1-0.5),
	} {
		sim := enginetest.Run(t, enginetest.Parse(t, crowd+"[[behavior]]\n"+behaviors), 2)
		if got := float64(sim.Populations()[0].Count()) / trees; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/trees) {
			t.Errorf("%s: %g survive, want %g", behaviors, got, want)
		}
	}
}

func TestTheCycleAndTheTrendSetHowOftenStormsCome(t *testing.T) {
	// With an interval of a year, a factor of 1 makes a storm certain and one of 0 rules it out.
	count := func(settings ...string) string {
		p := enginetest.Parse(t, calmSite, "behavior.storms.return_interval.class_8=1", "behavior.storms.cycle.period=8")
		for _, setting := range settings {
			enginetest.Must(t, p.Set("behavior.storms.cycle."+setting))
		}
		return course(t, p, func(sim *engine.Simulation, _ *forest.Trees) any { return len(severities(sim)) / 2 })
	}
	expect(t, count(), "2 2 2 2 2 2")
	expect(t, count("intercept=0", "amplitude=2", "delay=0.5"), "2 2 0 0 2 2")
	expect(t, count("intercept=-3", "slope=1"), "0 0 0 2 2 2")
}

func TestSeverityStaysOnItsScale(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		class := rapid.IntRange(1, 10).Draw(r, "class")
		scatter := rapid.SampledFrom([]string{"", "normal", "lognormal"}).Draw(r, "scatter")
		p := enginetest.Parse(t, calmSite, fmt.Sprintf("behavior.storms.return_interval.class_%d=1", class),
			fmt.Sprint("run.seed=", rapid.Int32().Draw(r, "seed")))
		low, high, settings := float32(class-1)/10, float32(class)/10, []string{"susceptibility=uniform"}
		if scatter != "" {
			low, high, settings = 0, 1, []string{"pattern=stochastic", "scatter=" + scatter, fmt.Sprint("deviation=", rapid.Float64Range(0, 1e6).Draw(r, "sd"))}
		}
		for _, setting := range settings {
			enginetest.Must(t, p.Set("behavior.storms."+setting))
		}
		got := severities(enginetest.Run(t, p, 1))
		if len(got) == 0 || !(slices.Min(got) >= low && slices.Max(got) <= high) {
			r.Errorf("severities %v are not from %g to %g", got, low, high)
		}
	})
}

func TestOneDigest(t *testing.T) {
	const chain = "[[behavior]]\nkind = 'storm-damage'\n[[behavior]]\nkind = 'storm-killer'\n[[behavior]]\nkind = 'storm-direct-killer'\n"
	enginetest.OneDigest(t, enginetest.Parse(t, crowd+chain+removal, "run.length=6 years", "behavior.storms.pattern=stochastic",
		"behavior.storms.return_interval.class_3=2", "behavior.storm-damage.apply.snag=all", "behavior.storm-killer.apply.snag=all"), 4)
}

func TestMistakesAreExplained(t *testing.T) {
	for want, p := range map[string]*engine.Project{
		"has no grid \"Storm Susceptibility\"": enginetest.Parse(t, crowd, "behavior.storms.susceptibility=mapped"),
		"cell (1, 0)":                          enginetest.Parse(t, strings.Replace(site, `"1.5"`, `"-1"`, 1)),
		"above the greatest severity":          enginetest.Parse(t, site, "behavior.storms.scheduled.1.least=0.9"),
		"needs a period":                       enginetest.Parse(t, site, "behavior.storms.cycle.amplitude=1", "behavior.storms.cycle.period=0"),
		"Add Storms above it":                  enginetest.Parse(t, "species = ['Fir']\n"+damage),
		"Add a storm damage behavior":          enginetest.Parse(t, site+"[[behavior]]\nkind = 'storm-killer'"),
	} {
		if got := engine.Check(p).Error(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
