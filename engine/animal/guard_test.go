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
	"alma/engine/pop"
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

// Of 40,000 agents every other one becomes prey, and half of the hunters are done before Step.
func TestASearchOverlooksStagesAndTheDoneHaveNoStep(t *testing.T) {
	const hunter, prey, agents = 0, 1, 40_000
	var steps, seen [2]atomic.Int64
	for run, overlooked := range []pop.Stages{0, pop.Only(hunter)} {
		enginetest.Run(t, projectOf(t, agents, func(s *engine.Setup, m *animal.Manager) {
			choose := func(a *animal.Agent) {
				if a.Row%2 == 1 {
					a.Become(prey)
				} else if a.Row%4 == 0 {
					a.Done()
				}
			}
			look := func(a *animal.Agent) {
				a.Done()
				steps[run].Add(1)
				a.Near(1, func(other int) {
					if stage := m.Individuals().Stage.V[other]; overlooked.Has(stage) {
						t.Errorf("row %d was not overlooked", other)
					} else if stage == prey {
						seen[run].Add(1)
					}
				})
			}
			m.Manage(s, daily(s, animal.LifeStage{
				Name: "hunter", BeginStep: animal.Phase{Act: choose}, Step: animal.Phase{Act: look, Access: animal.Guarded, Reach: 1, Overlooks: overlooked},
			}, animal.LifeStage{Name: "prey"}))
		}), 2)
		enginetest.Near(t, "calls of Step", float64(steps[run].Load()), agents/4, 0)
	}
	if all, some := seen[0].Load(), seen[1].Load(); all == 0 || some != all {
		t.Errorf("hunters saw %d prey, and %d when they overlooked each other", all, some)
	}
}

// So many are fetched ahead of their turns.
func TestAGreatCrowdReachesEachCellInOrder(t *testing.T) {
	const voles = 140_003
	for threads, reach := range map[int]float64{1: 0, 2: 1, 3: 0} {
		var check func()
		enginetest.Run(t, projectOf(t, voles, func(s *engine.Setup, m *animal.Manager) {
			cells := s.Grid("cells", guardsOf(s).GuardCell)
			got, want := make([][]int32, cells.Cells()), make([][]int32, cells.Cells())
			visit := func(visitors [][]int32, row int) {
				cell := cells.CellAt(m.Individuals().X.At(row), m.Individuals().Y.At(row))
				visitors[cell] = append(visitors[cell], int32(row))
			}
			act := func(a *animal.Agent) { visit(got, a.Row) }
			m.Manage(s, daily(s, animal.LifeStage{Name: "adult", EndStep: animal.Phase{Access: animal.Guarded, Reach: reach, Act: act}}))
			check = func() {
				for _, row := range m.List(0) {
					visit(want, int(row))
				}
				if len(m.List(0)) != voles || !slices.EqualFunc(got, want, slices.Equal) {
					t.Errorf("on %d threads the turns did not each come once and in order", threads)
				}
			}
		}, "site.width=3000", "site.height=3000"), threads)
		check()
	}
}
