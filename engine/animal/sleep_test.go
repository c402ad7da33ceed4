package animal_test

import (
	"fmt"
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/enginetest"
)

func TestSleepersCountButAreNotCalled(t *testing.T) {
	const sleeper, waker = 0, 1
	var (
		day   int64
		calls []string
	)
	p := projectOf(t, 2, func(s *engine.Setup, m *animal.Manager) {
		model := daily(s, animal.LifeStage{Name: "adult", Step: animal.Phase{Act: func(a *animal.Agent) {
			if a.Row == sleeper {
				calls = append(calls, fmt.Sprint(day))
				a.Sleep(3)
			} else if a.Done(); day == 5 {
				a.Wake(sleeper)
			}
		}}})
		model.DoFirst = func(t *engine.Tick) error { day = t.Count; return nil }
		m.Manage(s, model)
	}, "run.length=10 days")
	if sim := enginetest.Run(t, p, 1); !slices.Equal(calls, []string{"1", "4", "6", "9"}) || sim.Populations()[0].Count() != waker+1 {
		t.Errorf("the sleeper was called on the days %v, and %d are counted", calls, sim.Populations()[0].Count())
	}
}

func TestErrandsRunInListOrderAndRowsAreFollowed(t *testing.T) {
	for _, threads := range []int{1, 7} {
		var settled, listed []int32
		kept, keptID := int32(499), uint64(500)
		p := projectOf(t, 500, func(s *engine.Setup, m *animal.Manager) {
			model := daily(s, animal.LifeStage{Name: "adult", EndStep: animal.Phase{Act: func(a *animal.Agent) {
				a.Defer(animal.Errand{Detail: int32(a.Row)})
			}}})
			model.DoAfter = func(*engine.Tick) error { listed = append(listed, m.List(0)...); return nil }
			model.Settle = func(a *animal.Agent, errand animal.Errand) error {
				if settled = append(settled, errand.Detail); a.Row != int(kept) && a.Random.Chance(0.3) {
					a.Die()
				}
				return nil
			}
			model.Renumber = func(moved []int32) { kept = moved[kept] }
			m.Manage(s, model)
		}, "run.length=4 days")
		ids := enginetest.Run(t, p, threads).Populations()[0].Individuals().ID.V
		if !slices.Equal(settled, listed) || len(ids) > 250 || ids[kept] != keptID {
			t.Errorf("%d threads: errands in order %v; the kept row is %d of %d", threads, slices.Equal(settled, listed), kept, len(ids))
		}
	}
}
