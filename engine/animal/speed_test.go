package animal_test

import (
	"runtime"
	"testing"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/enginetest"
	"alma/engine/memory"
)

const million = 1_000_000

func timeSteps(b *testing.B, agents int, stage animal.LifeStage) {
	p := projectOf(b, agents, func(s *engine.Setup, m *animal.Manager) { m.Manage(s, daily(s, stage)) },
		"run.length=1000 years", "site.width=10000", "site.height=10000")
	enginetest.OnOneAndTwo(b, func(b *testing.B, threads int, timed func(*engine.Simulation)) {
		runtime.GC()
		before := memory.Live()
		sim := enginetest.Start(b, p, threads)
		enginetest.Must(b, sim.Step(b.Context()))
		timed(sim)
		for b.Loop() {
			enginetest.Must(b, sim.Step(b.Context()))
		}
		runtime.GC()
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(agents), "ns/agent-step")
		b.ReportMetric(float64(memory.Live()-before)/float64(agents), "B/agent")
		runtime.KeepAlive(sim)
	})
}

// BenchmarkScheduler times shuffled agents that do nothing in all three phases, all of them guarded.
func BenchmarkScheduler(b *testing.B) {
	idle := animal.Phase{Act: func(*animal.Agent) {}, Access: animal.Guarded}
	timeSteps(b, 50_000, animal.LifeStage{
		Name: "adult", BeginStep: idle, Step: animal.Phase{Act: (*animal.Agent).Done, Access: animal.Guarded}, EndStep: idle,
	})
}

// BenchmarkClumps times a million agents that count their neighbours under guard, spread evenly and
// with nine in ten on a hundredth of the land.
func BenchmarkClumps(b *testing.B) {
	for name, clumped := range map[string]int{"even": 0, "clumped": 9} {
		b.Run(name, func(b *testing.B) {
			place := func(a *animal.Agent) {
				if x, y := a.Position(); a.Row%10 < clumped && max(x, y) > 1000 {
					a.MoveTo(x/10, y/10)
				}
			}
			look := func(a *animal.Agent) {
				a.Near(1, func(int) {})
				a.Done()
			}
			timeSteps(b, million, animal.LifeStage{
				Name: "adult", BeginStep: animal.Phase{Act: place}, Step: animal.Phase{Act: look, Access: animal.Guarded, Reach: 1},
			})
		})
	}
}

// BenchmarkTenMillion times shuffled agents that each take a step under guard.
func BenchmarkTenMillion(b *testing.B) {
	timeSteps(b, 10*million, animal.LifeStage{Name: "adult", Step: animal.Phase{Access: animal.Guarded, Reach: 5, Act: func(a *animal.Agent) {
		x, y := a.Position()
		a.MoveTo(x+a.Random.Between(-3, 3), y+a.Random.Between(-3, 3))
		a.Done()
	}}})
}
