package theoretical_test

import (
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
)

func metric(t *testing.T, sim *engine.Simulation, name string) float64 {
	for _, s := range sim.Measure(nil) {
		if s.Metric.Name == name {
			return s.Value
		}
	}
	t.Fatalf("there is no metric %q", name)
	return 0
}

func TestTheoretical1DependsOnOrderAsPublished(t *testing.T) {
	for _, c := range []struct {
		name, order  string
		settings     []string
		fewest, most float64
		wide         bool
	}{
		{"fixed", "fixed", nil, 4200, 4400, true},
		{"shuffled", "shuffled", nil, 9990, 10000, false},
		{"the source's values", "fixed", []string{"behavior.theoretical1.food_min=0.6", "behavior.theoretical1.size_ratio=1.25"}, 2560, 2680, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			sim := enginetest.Run(t, enginetest.Open(t, "example:theoretical1-"+c.order, c.settings...), 2)
			if alive := metric(t, sim, "count"); sim.StepsDone() != 1095 || alive < c.fewest || alive > c.most {
				t.Errorf("%v are alive after %d days, want %v to %v", alive, sim.StepsDone(), c.fewest, c.most)
			}
			// Chance alone keeps the smallest within a tenth of the largest.
			if smallest, largest := metric(t, sim, "size_min"), metric(t, sim, "size_max"); (smallest < 0.9*largest) != c.wide {
				t.Errorf("sizes run from %v to %v", smallest, largest)
			}
		})
	}
}

func TestTheoretical2GrowsByFortyADayOnAnyThreads(t *testing.T) {
	for _, threads := range []int{1, 3, 16} {
		sim := enginetest.Start(t, enginetest.Open(t, "example:theoretical2", "behavior.theoretical2.values=2"), threads)
		for day := 1; day <= 10; day++ {
			enginetest.Must(t, sim.Step(t.Context()))
			ids := sim.Populations()[0].Individuals().ID.V
			if alive, born := metric(t, sim, "count"), int(ids[len(ids)-1]); alive != float64(10_000+40*day) || born != 10_000+1040*day {
				t.Fatalf("on %d threads, day %d has %v alive of %d born", threads, day, alive, born)
			}
		}
	}
}

func TestTheoretical2SquaringsCountInTheDigest(t *testing.T) {
	digest := func(passes string) string {
		p := enginetest.Open(t, "example:theoretical2", "run.length=1 day", "behavior.theoretical2.values=13", "behavior.theoretical2.passes="+passes)
		return enginetest.Run(t, p, 1).Digest()
	}
	if digest("10") == digest("9") {
		t.Error("one pass fewer gave the same digest")
	}
}

// BenchmarkTheoretical2 times 30 days as the paper has them, and two shuffled years with no arithmetic.
func BenchmarkTheoretical2(b *testing.B) {
	for name, settings := range map[string][]string{
		"paper":         {"run.length=30 days"},
		"no arithmetic": {"run.length=2 years", "behavior.theoretical2.values=0", "behavior.theoretical2.order=shuffled"},
	} {
		b.Run(name, func(b *testing.B) {
			p := enginetest.Open(b, "example:theoretical2", settings...)
			enginetest.OnOneAndTwo(b, func(b *testing.B, threads int, timed func(*engine.Simulation)) {
				for b.Loop() {
					sim := enginetest.Start(b, p, threads)
					timed(sim)
					enginetest.Must(b, sim.Run(b.Context()))
				}
				days := p.Run.Length.Days()
				agentSteps := days * (10_000 + 40*(days+1)/2)
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/agentSteps, "ns/agent-step")
			})
		})
	}
}
