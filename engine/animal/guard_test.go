package animal_test

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/enginetest"
)

// anyCrowd draws the settings of a crowded plot.
func anyCrowd(t *rapid.T) []string {
	return []string{
		fmt.Sprint("run.seed=", rapid.Int32().Draw(t, "seed")),
		fmt.Sprint("site.width=", rapid.IntRange(30, 300).Draw(t, "width")),
		"site.edges=" + rapid.SampledFrom([]string{"torus", "bounded"}).Draw(t, "edges"),
		fmt.Sprint("behavior.vole.guard_cell=", rapid.IntRange(2, 40).Draw(t, "guard cell")),
		"behavior.vole.order=" + rapid.SampledFrom([]string{"shuffled", "fixed", "by x", "by y"}).Draw(t, "order"),
	}
}

func TestAContestedResourceGoesOnceAndToTheEarliest(t *testing.T) {
	enginetest.Property(t, func(r *rapid.T) {
		var check func()
		p := projectOf(t, 500, func(s *engine.Setup, m *animal.Manager) {
			nests := s.Grid("nests", guardsOf(s).GuardCell)
			takers := make([][]int32, nests.Cells())
			m.Manage(s, daily(s, animal.LifeStage{Name: "adult", Step: animal.Phase{Access: animal.Guarded, Act: func(a *animal.Agent) {
				if cell := nests.CellAt(a.Position()); takers[cell] == nil {
					takers[cell] = append(takers[cell], int32(a.Row))
				}
				a.Done()
			}}}))
			check = func() {
				earliest, voles := make([][]int32, nests.Cells()), m.Individuals()
				for _, row := range slices.Backward(m.List(0)) {
					earliest[nests.CellAt(voles.X.At(int(row)), voles.Y.At(int(row)))] = []int32{row}
				}
				if !slices.EqualFunc(takers, earliest, slices.Equal) {
					r.Fatalf("the nests went to %v, want %v", takers, earliest)
				}
			}
		}, anyCrowd(r)...)
		enginetest.Run(t, p, rapid.SampledFrom([]int{2, 3, 16}).Draw(r, "threads"))
		check()
	})
}

func TestCannibalsKillOnceAndTheEatenNeverAct(t *testing.T) {
	const voles = 300
	var meals atomic.Int64
	enginetest.Property(t, func(r *rapid.T) {
		reach := rapid.Float64Range(1, 12).Draw(r, "reach")
		p := projectOf(t, voles, func(s *engine.Setup, m *animal.Manager) {
			var eaten [voles + 1]atomic.Bool // by id
			id := func(row int) uint64 { return m.Individuals().ID.V[row] }
			hunt := animal.Phase{Access: animal.Guarded, Reach: reach, Act: func(a *animal.Agent) {
				if eaten[id(a.Row)].Load() {
					t.Errorf("vole %d acted when dead", id(a.Row))
				}
				a.Near(reach, func(other int) {
					if !a.Random.Chance(0.3) || !a.Kill(other) {
						return
					}
					if meals.Add(1); eaten[id(other)].Swap(true) || a.Kill(other) {
						t.Errorf("vole %d was killed twice", id(other))
					}
				})
				x, y := a.Position()
				a.MoveTo(x+a.Random.Between(-20, 20), y+a.Random.Between(-20, 20))
				a.Done()
			}}
			m.Manage(s, daily(s, animal.LifeStage{Name: "adult", Step: hunt, EndStep: hunt}))
		}, append(anyCrowd(r), "run.length=2 days")...)
		if one, many := enginetest.Run(t, p, 1).Digest(), enginetest.Run(t, p, 5).Digest(); one != many {
			r.Fatalf("the digest is %s on one thread and %s on five", one, many)
		}
	})
	if meals.Load() == 0 {
		t.Error("nobody was eaten, so nothing was tested")
	}
}
