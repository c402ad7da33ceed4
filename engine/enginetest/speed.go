package enginetest

import (
	"fmt"
	"testing"

	"alma/engine"
)

// OnOneAndTwo runs a benchmark on one thread and on two. Of the first it reports the serial share of
// the time in behaviors, counted from when measure passes its simulation to timed.
func OnOneAndTwo(b *testing.B, measure func(b *testing.B, threads int, timed func(*engine.Simulation))) {
	for threads := 1; threads <= 2; threads++ {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) {
			var last *engine.Simulation
			var before engine.Spending
			measure(b, threads, func(sim *engine.Simulation) { last, before = sim, sim.Times().Total() })
			if after := last.Times().Total(); threads == 1 {
				b.ReportMetric(100*float64(after.Serial-before.Serial)/float64(after.Time-before.Time), "%serial")
			}
		})
	}
}
