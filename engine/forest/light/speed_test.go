package light_test

import (
	"testing"

	"alma/engine/enginetest"
)

// BenchmarkLight times one step of each kind of light on a hectare of 7,200 trees.
func BenchmarkLight(b *testing.B) {
	for _, kind := range []string{"gli-light", "quadrat-light", "sail-light"} {
		b.Run(kind, func(b *testing.B) {
			p := enginetest.Parse(b, site+mixedWood(800)+behavior(kind, everyTree), "site.width=100", "site.height=100", "run.length=100000 years")
			sim := enginetest.Start(b, p, 1)
			for b.Loop() {
				enginetest.Must(b, sim.Step(b.Context()))
			}
		})
	}
}
