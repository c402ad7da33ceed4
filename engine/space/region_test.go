package space_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/space"
)

func TestRegionMatchesItsArea(t *testing.T) { enginetest.Property(t, checkRegion) }

// checkRegion compares a region with the area that it is made of, square metre by square metre.
func checkRegion(t *rapid.T) {
	plot := space.Plot{Width: 20, Height: 15, Torus: true}
	area := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) space.Box {
		metres := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "metres")) }
		west, south := metres(-3, 19), metres(-3, 14)
		return space.Box{West: west, South: south, East: west + metres(4, 12), North: south + metres(4, 12)}
	}), 0, 6).Draw(t, "area")
	r, err := space.NewRegion(area, plot)
	if err != nil {
		t.Fatal(err)
	}
	size := 0.0
	for y := 0.0; y < plot.Height; y++ {
		for x := 0.0; x < plot.Width; x++ {
			inside := space.Area(area).Contains(x, y)
			if r.Contains(x, y) != inside || r.Contains(x+0.9, y+0.9) != inside {
				t.Fatalf("the square at (%v, %v) should be inside: %v", x, y, inside)
			}
			if inside {
				size++
			}
		}
	}
	if math.Abs(r.Hectares()*1e4-size) > 1e-9 {
		t.Fatalf("the size is %v m², want %v", r.Hectares()*1e4, size)
	}
}
