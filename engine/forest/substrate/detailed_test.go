package substrate_test

import (
	"math"
	"testing"

	"alma/engine/enginetest"
)

const (
	snagDecay = "[[behavior]]\nid = 'snags'\nkind = 'snag-decay'\napply = { adult = 'all', snag = 'all' }\n"
	detailed  = `[[behavior]]
id = 'floor'
kind = 'detailed-substrate'
apply = { adult = 'all', snag = 'all' }
adults_uproot = 1
gap_cut.scarified = 0.4
logs = [
  { group = 2, size = 'large', class = 1, alpha = -0.4, initial = 0.2 },
  { group = 2, size = 'large', class = 2, alpha = -0.3, gap_cut = 0.1 }]
`
	logsGrid = "DetailedSubstrate"
	// largeCones is the m³/ha of logs of 30 cm that cover a whole cell.
	largeCones = math.Pi / 3 * 0.15 * 1e4
)

const noDeaths = "behavior.death.rate=0"

func TestLogsPassThroughTheClassesWithTheirVolume(t *testing.T) {
	first, second := math.Exp(-0.4), math.Exp(-0.3)
	class1, class3 := 0.2*first*first, 0.2*(1-first)*(1-second)
	sim := run(t, death+snagDecay+detailed, noDeaths, "run.length=2 years")
	expect(t, sim, logsGrid, 0, map[string]float64{
		"loggroup2largedecay1": class1, "loggroup2largedecay2": 0.2 - class1 - class3, "loggroup2largedecay3": class3,
		"vloggroup2largedecay3": class3 * largeCones, "totallog": 0.2, "totallogvol": 0.2 * largeCones, "fflitter": 0.8,
	})
	expect(t, sim, "Substrate", 0, map[string]float64{"freshlog": 0.2, "declog": 0, "fflitter": 0.8})
}

func TestLongStepsLoseNoLogsBeforeTheLastClass(t *testing.T) {
	for _, step := range []string{"2 years", "3 years", "4 years"} {
		sim := run(t, death+snagDecay+detailed, noDeaths, "trees.step="+step, "run.length="+step)
		expect(t, sim, logsGrid, 0, map[string]float64{"totallog": 0.2, "loggroup2largedecay1": 0.2 * math.Exp(-0.4*sim.Now().Years())})
		if enginetest.GridTotal(t, sim, logsGrid, "loggroup2largedecay3") == 0 {
			t.Errorf("in a step of %s no log passed two classes", step)
		}
	}
}

func TestLogsMoveOnAtTheEndOfTheirLifetime(t *testing.T) {
	sim := run(t, death+snagDecay+detailed, noDeaths, "run.length=11 years", "behavior.floor.lifetime=1")
	expect(t, sim, logsGrid, 0, map[string]float64{"totallog": 0, "totallogvol": 0, "fflitter": 1})
}

func TestCutThinsTheOldCover(t *testing.T) {
	sim := run(t, gapCut+death+snagDecay+detailed, noDeaths, "behavior.cut.cuts.1.time=1 year")
	expect(t, sim, logsGrid, 1, map[string]float64{
		"scarsoil": 0.4 * math.Exp(-0.1), "totallog": 0.2*0.5 + 0.1, "totallogvol": (0.2*0.6 + 0.1) * largeCones,
	})
}

// The tree's cone tapers by 1 cm of radius a metre, so it is 20 cm thick 10 m from its tip.
func TestFallenTreeIsSplitBySize(t *testing.T) {
	sim := run(t, death+snagDecay+detailed+removal, "behavior.snags.tree_fall.alpha=100")
	expect(t, sim, logsGrid, 0, map[string]float64{
		"loggroup1smalldecay1": 0.01 * 100 / 64, "loggroup1largedecay1": 0.01 * (21.3*21.3 - 100) / 64,
		"vloggroup1smalldecay1": math.Pi / 3 * 0.01 * 10 * 1e4 / 64, "tipup": math.Pi * 0.36 / 64,
	})
	if left := sim.Populations()[0].Count(); left != 0 {
		t.Errorf("%d trees are left", left)
	}
}

func TestBrokenSnagFallsInTwoParts(t *testing.T) {
	const rotsAtOnce = `tree_fall.alpha = -100
snag_fall.alpha = 100
lowest_break = 11.3
highest_break = 11.3
transitions = { live_to_1 = 0, live_to_2 = 0, live_to_3 = 0, live_to_4 = 0, live_to_5 = 1 }
`
	for length, want := range map[string]float64{"5 years": 0, "10 years": 0.01 * (21.3*21.3 - 100) / 64} {
		sim := run(t, death+snagDecay+rotsAtOnce+detailed+removal, "trees.step=5 years", "run.length="+length)
		expect(t, sim, logsGrid, 0, map[string]float64{"loggroup1largedecay1": want})
		if want == 0 {
			expect(t, sim, logsGrid, 0, map[string]float64{"loggroup1smalldecay1": 0.01 * 100 / 64, "tipup": 0})
		}
	}
}
