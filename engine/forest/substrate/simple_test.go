package substrate_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/param"
)

// plot is three cells in a row, the last of half the size, with one tree in the first.
const plot = `species = ['Fir']
run.length = '1 year'
site = { width = 20, height = 8 }
trees.step = '1 year'
trees.map = [{ species = 'Fir', stage = 'adult', x = 4, y = 4, diameter = 40, height = 21.3 }]
`

const (
	death   = "[[behavior]]\nid = 'death'\nkind = 'stochastic-mortality'\napply = { adult = 'all' }\nrate = 1\n"
	removal = "[[behavior]]\nid = 'removal'\nkind = 'remove-dead'\napply = { adult = 'all', snag = 'all' }\n"
	gapCut  = "[[behavior]]\nid = 'cut'\nkind = 'harvest'\ncuts = [{ time = '2 years', type = 'gap', area = '8 0 16 8' }]\n"
	simple  = `[[behavior]]
id = 'floor'
kind = 'substrate'
apply = { adult = 'all' }
moss = 0.25
falling = 1
adults_uproot = 1
tip_up = { alpha = -0.05, beta = 2 }
initial = { scarified = 0.2, tip_up = 0.1, fresh_logs = 0.3, decayed_logs = 0.1 }
gap_cut = { scarified = 0.5, decayed_logs = 0.05 }
`
)

func run(t *testing.T, behaviors string, settings ...string) *engine.Simulation {
	t.Helper()
	return enginetest.Run(t, enginetest.Parse(t, plot+behaviors, settings...), 1)
}

func expect(t *testing.T, sim *engine.Simulation, gridName string, cell int, want map[string]float64) {
	t.Helper()
	for member, value := range want {
		enginetest.Near(t, member, float64(enginetest.GridValues(t, sim, gridName, member)[cell]), value, 1e-6+value*1e-5)
	}
}

func TestCoverDecaysFromTheSecondStep(t *testing.T) {
	one, two := math.Exp(-0.1), math.Exp(-0.2)
	decayed := 0.1*two + 0.3*(1-one)*one + 0.3*(one-two)
	floor := 1 - 0.5*two - 0.1*two - decayed
	expect(t, run(t, simple, "run.length=3 years"), "Substrate", 0, map[string]float64{
		"scarsoil": 0.2 * two, "tipup": 0.1 * two, "freshlog": 0.3 * two, "declog": decayed, "ffmoss": floor / 4, "fflitter": floor * 3 / 4,
	})
}

func TestCellWithoutCohortsKeepsItsLastCover(t *testing.T) {
	expect(t, run(t, simple, "run.length=9 years", "behavior.floor.lifetime=2"), "Substrate", 0, map[string]float64{"scarsoil": 0.2 * math.Exp(-0.1), "declog": 0})
}

func TestCutReplacesTheCoverOfItsCells(t *testing.T) {
	sim := run(t, gapCut+simple, "run.length=2 years")
	expect(t, sim, "Substrate", 1, map[string]float64{"scarsoil": 0.5, "tipup": 0, "freshlog": 0, "declog": 0.05})
	expect(t, sim, "Substrate", 2, map[string]float64{"scarsoil": 0.2 * math.Exp(-0.1)})
}

func TestFallenTreeMakesRoomAndLeavesNoSnag(t *testing.T) {
	for _, after := range []string{removal, ""} {
		sim := run(t, death+simple+after)
		log, mound := 0.2*21.3/64, math.Pi*0.36/64
		kept := 1 - log - mound
		expect(t, sim, "Substrate", 0, map[string]float64{"scarsoil": 0.2 * kept, "freshlog": 0.3*kept + log, "tipup": 0.1*kept + mound})
		if left := sim.Populations()[0].Individuals().Len(); left != 0 {
			t.Errorf("%d trees are left", left)
		}
	}
	standing := run(t, death+simple+removal, "behavior.floor.falling=0").Populations()[0].Individuals()
	if standing.Len() != 1 || standing.Stage.V[0] != forest.Snag {
		t.Error("a tree that does not fall should become a snag")
	}
}

func TestDirectionalFallKeepsTheLogsArea(t *testing.T) {
	enginetest.Property(t, func(r *rapid.T) {
		seed := param.FormatReal(float64(rapid.IntRange(1, 1000).Draw(r, "seed")))
		sim := run(t, death+simple, "run.seed="+seed, "behavior.floor.directional=true", "behavior.floor.initial.fresh_logs=0")
		shares := enginetest.GridValues(t, sim, "Substrate", "freshlog")
		if area := 64*shares[0] + 64*shares[1] + 32*shares[2]; math.Abs(float64(area)-0.2*21.3) > 1e-4 {
			r.Fatalf("the log covers %v m²", area)
		}
	})
}

const cohortMap = `[[grid]]
name = 'Substrate'
members = [{ name = 'scarsoil', type = 'float', value = '0.6' }]
package_members = [{ name = 'age', type = 'int' }, { name = 'scarsoil', type = 'float' }]
packages = [{ x = 1, y = 0, member = 'age', value = '5' }, { x = 1, y = 0, member = 'scarsoil', value = '0.9' }]
`

func TestMapAndItsPackagesReplaceTheInitialCover(t *testing.T) {
	sim := run(t, simple+cohortMap, "run.length=2 years")
	expect(t, sim, "Substrate", 0, map[string]float64{"scarsoil": 0.6 * math.Exp(-0.1), "freshlog": 0, "declog": 0})
	expect(t, sim, "Substrate", 1, map[string]float64{"scarsoil": 0.9 * math.Exp(-0.6)})
}

func TestBadSubstrateIsExplained(t *testing.T) {
	for _, c := range []struct{ behaviors, setting, place, advice string }{
		{simple, "behavior.floor.initial.scarified=0.9", "behavior.floor.initial", "add up to 1.4"},
		{gapCut + simple, "behavior.floor.clear_cut.tip_up=", "behavior.floor.clear_cut", "no value"},
		{simple + gapCut, "run.seed=1", "reads harvests", "Move Harvest above it"},
		{simple + cohortMap, "grid.Substrate.members.1.value=2", "scarsoil", "from 0 to 1"},
		{simple + cohortMap, "grid.Substrate.packages.1.value=-1", "package", "age below 0"},
		{simple + "[[grid]]\nname = 'substratecalcs'\n", "grid.substratecalcs.cell_width=3", "substratecalcs", "different cells"},
		{death + detailed, "run.seed=1", "falls and breaks", "Add snag decay classes"},
		{death + snagDecay + detailed, "behavior.floor.fallen_snags.class2=0.5", "fallen_snags", "add up to 1.5"},
		{death + snagDecay + detailed, "behavior.floor.logs.2.class=1", "logs.2.class", "an earlier row"},
	} {
		enginetest.Mentions(t, engine.Check(enginetest.Parse(t, plot+c.behaviors, c.setting)).Err(), c.place, c.advice)
	}
}

func TestSharesFillEachCellWithOneDigest(t *testing.T) {
	for _, floor := range []string{simple, snagDecay + detailed} {
		p := enginetest.Parse(t, plot+"trees.densities = [{ species = 'Fir', from = 10, to = 150, per_hectare = 3000 }]\n"+gapCut+death+floor+removal,
			"run.length=6 years", "site.height=200", "behavior.death.rate=0.4", "behavior.floor.directional=true", "behavior.floor.lifetime=3")
		enginetest.OneDigest(t, p, 4)
		sim, total := enginetest.Run(t, p, 1), 0.0
		for _, member := range []string{"scarsoil", "tipup", "freshlog", "declog", "ffmoss", "fflitter"} {
			total += enginetest.GridTotal(t, sim, "Substrate", member)
		}
		enginetest.Near(t, "all shares of all cells", total, 75, 1e-4)
	}
}
