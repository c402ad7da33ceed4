package beetle_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/landscape/landtest"
	"alma/engine/project"
)

const plenty = 1e5

// laboratory rears ladybirds at 25 °C without sunshine or cannibalism, on so many aphids per m².
func laboratory(t testing.TB, density float64, settings ...string) course {
	return follow(t, field(t, "ladybird", keeper{density: density}, slices.Concat([]string{
		"weather.generated.temperature=25", "run.length=70 days", lady + "basking=0", lady + "winter.survival=1", lady + "adults=100",
		lady + "adult.starvation=0", lady + "cannibalism.fed=0", lady + "cannibalism.hungry=0",
		lady + "feeding.adult=0", lady + "feeding.larva=0", // so that none takes another's food
	}, settings)...), 1)
}

func larvalDays(c course) float64 {
	return c.first("ladybird pupa count") - c.first("ladybird larva count")
}

// eggToAdult returns the days that one brood takes at a temperature.
func eggToAdult(t *testing.T, temperature int) float64 {
	c := laboratory(t, plenty, fmt.Sprint("weather.generated.temperature=", temperature), lady+"adults=10", lady+"adult.breeding=1", lady+"adult.life_eggs=20")
	emerged := 2 + slices.IndexFunc(c["ladybird adult count"][2:], func(n float64) bool { return n > 0 })
	return float64(emerged) - c.first("ladybird egg count")
}

// matches also logs the figure, which the manual gives.
func matches(t *testing.T, pattern string, got, want, within float64) {
	t.Helper()
	t.Logf("%s: %.3g, expected %.3g", pattern, got, want)
	enginetest.Near(t, pattern, got, want, within)
}

// The figures are those of Xia, van der Werf and Rabbinge 1999.
func TestLadybirdsRepeatTheLaboratory(t *testing.T) {
	c := laboratory(t, plenty)
	c.checkBooks(t, "ladybird")
	eggs := c.total("ladybird egg births")
	matches(t, "eggs of a female", eggs/50, 287, 1)
	matches(t, "eggs a day", eggs/50/(c.first("ladybird adult deaths")-1), 22.4, 1)
	matches(t, "survival to adult", c["ladybird adult count"][70]/eggs, 0.47, 0.02)

	matches(t, "days from egg to adult at 35 °C", eggToAdult(t, 35), 10.8, 1)
	matches(t, "days from egg to adult at 25 °C, with each stage ending on a whole day", eggToAdult(t, 25), 4+9+6, 0)
}

func TestMorePreyGivesMoreLadybirds(t *testing.T) {
	const scarce = 4.3 // sates them to 0.3
	few, twice, many := laboratory(t, scarce, lady+"adults=500"), laboratory(t, 2*scarce, lady+"adults=500"), laboratory(t, 3.5*scarce)
	survival := func(c course) float64 {
		hatched := c.total("ladybird egg births") - c.total("ladybird egg deaths")
		return 1 - c.total("ladybird larva deaths")/hatched
	}
	matches(t, "larval time on 3.5 times the prey", larvalDays(many)/larvalDays(few), 0.5, 0.05)
	matches(t, "larval survival on 3.5 times the prey", survival(many)/survival(few), 3, 0.5)
	matches(t, "eggs on twice the prey", twice.total("ladybird egg births")/few.total("ladybird egg births"), 2, 0.2)
	matches(t, "eggs without prey", laboratory(t, 0).total("ladybird egg births"), 0, 0)
}

var ladybirds = landtest.Behavior("aphid") + landtest.Behavior("ladybird") + "adults = 300\nguard_cell = 10\n"

func TestWithCannibalismEveryLadybirdIsAccountedFor(t *testing.T) {
	for _, threads := range []int{1, 7} {
		c := follow(t, farmland(t, ladybirds, "run.length=1 year", lady+"cannibalism.reach=2"), threads)
		c.checkBooks(t, "ladybird")
		for _, stage := range []string{"egg", "larva", "pupa"} {
			eaten := c.total("ladybird " + stage + " cannibalised")
			if eaten == 0 || eaten != c.total("ladybird "+stage+" lost_to_cannibalism") {
				t.Errorf("%v of the stage %s were eaten, and %v by the year's count", eaten, stage, c.total("ladybird "+stage+" lost_to_cannibalism"))
			}
		}
	}
}

// In so small a place every larva and adult goes for the same victim.
func TestNobodyIsEatenTwiceAndTheEatenNeverAct(t *testing.T) {
	crush := []string{
		"weather.generated.temperature=25", "run.length=14 days", lady + "adults=60", lady + "guard_cell=5",
		lady + "cannibalism.fed=0.3", lady + "cannibalism.reach=20", lady + "cannibalism.eggs=1", lady + "young.mortality=0",
	}
	c := follow(t, field(t, "ladybird", keeper{density: plenty}, crush...), 7)
	c.checkBooks(t, "ladybird")
	if eaten := c.total("ladybird larva cannibalised"); eaten == 0 || eaten != c.total("ladybird larva deaths") {
		t.Errorf("%v larvae were eaten and %v died", eaten, c.total("ladybird larva deaths"))
	}
}

func TestLadybirdsHaveOneDigest(t *testing.T) {
	enginetest.OneDigest(t, farmland(t, ladybirds), 2, 7)
	enginetest.OneDigest(t, farmland(t, spray+ladybirds, "site.edges=bounded", lady+"pesticide.lethal=10"))
}

func TestLadybirdsDepleteTheAphids(t *testing.T) {
	alone, hunted := follow(t, farmland(t, ladybirds, lady+"adults=0"), 1), follow(t, farmland(t, ladybirds, lady+"adults=2000"), 1)
	enginetest.Near(t, "aphids eaten without ladybirds", alone.total("aphid colony eaten"), 0, 0)
	if left := slices.Max(hunted["aphid nymph count"][:200]) / slices.Max(alone["aphid nymph count"][:200]); left > 0.8 || hunted.total("aphid colony eaten") == 0 {
		t.Errorf("ladybirds leave %.2f of the summer's peak of aphids", left)
	}
}

func TestLadybirdsNeedAphidsAboveThem(t *testing.T) {
	_, err := engine.Build(farmland(t, landtest.Behavior("ladybird")), engine.Options{Threads: 1})
	enginetest.Mentions(t, err, "Ladybird reads the aphids", "Add Aphids")
	_, err = engine.Build(farmland(t, landtest.Behavior("ladybird")+landtest.Behavior("aphid")), engine.Options{Threads: 1})
	enginetest.Mentions(t, err, "Move Aphids above it")
}

func TestStudyExamplesPersist(t *testing.T) {
	for _, name := range []string{"beetle", "ladybird"} {
		c := follow(t, enginetest.Open(t, project.ExamplePrefix+name), 2)
		c.checkBooks(t, name)
		if adults := c[name+" adult count"]; len(adults) != 20*365+1 || adults[20*365] < 100 {
			t.Errorf("the example %s ends with %v adults", name, adults[len(adults)-1])
		}
	}
}

// BenchmarkMillionLadybirds times five summer days of about a million larvae and adults, with
// their clutches and aphids, on 25 km².
func BenchmarkMillionLadybirds(b *testing.B) {
	const firstDay, days = 160, 5
	p := enginetest.Open(b, project.ExamplePrefix+"ladybird", "site.width=5000", "site.height=5000", lady+"adults=1300000",
		lady+"winter.first_waking=145", lady+"winter.last_waking=145")
	sim := enginetest.Start(b, p, 2)
	for sim.StepsDone() < firstDay {
		enginetest.Must(b, sim.Step(b.Context()))
	}
	var summer bytes.Buffer
	enginetest.Must(b, sim.Snapshot(&summer))
	enginetest.OnOneAndTwo(b, func(b *testing.B, threads int, timed func(*engine.Simulation)) {
		sim, err := engine.Build(p, engine.Options{Threads: threads})
		enginetest.Must(b, err)
		timed(sim)
		for b.Loop() {
			b.StopTimer()
			enginetest.Must(b, sim.Restore(summer.Bytes()))
			b.StartTimer()
			for range days {
				enginetest.Must(b, sim.Step(b.Context()))
			}
		}
		b.ReportMetric(float64(sim.Populations()[1].Count()), "agents")
	})
}
