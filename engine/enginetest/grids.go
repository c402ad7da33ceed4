package enginetest

import (
	"testing"

	"alma/engine"
)

// GridValues returns a grid member's value in each cell.
func GridValues(t testing.TB, sim *engine.Simulation, gridName, member string) []float32 {
	t.Helper()
	g := sim.Grid(gridName)
	if g == nil || g.Members.Find(member) == nil {
		t.Fatalf("there is no member %q in a grid %q", member, gridName)
	}
	return g.Members.Find(member).Floats()
}

// GridTotal returns the sum of a grid member over all cells.
func GridTotal(t testing.TB, sim *engine.Simulation, gridName, member string) (total float64) {
	t.Helper()
	for _, v := range GridValues(t, sim, gridName, member) {
		total += float64(v)
	}
	return total
}
