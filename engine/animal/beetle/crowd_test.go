package beetle_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"alma/engine/animal/beetle"
	"alma/engine/enginetest"
	"alma/engine/space"
)

func TestACrowdCountsTheSquare(t *testing.T) {
	enginetest.Property(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 30).Draw(t, "height")
		plot := space.Plot{Width: float64(width), Height: float64(height), Torus: rapid.Bool().Draw(t, "torus")}
		reach := rapid.IntRange(0, 50).Draw(t, "reach")
		taken := rapid.SliceOfNDistinct(rapid.IntRange(0, width*height-1), 0, min(40, width*height), rapid.ID).Draw(t, "taken")
		around, err := beetle.Crowd(plot, taken)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range taken {
			want := 0
			for _, other := range taken {
				east, north := plot.Offset(float64(cell%width), float64(cell/width), float64(other%width), float64(other/width))
				if max(math.Abs(east), math.Abs(north)) <= float64(reach) {
					want++
				}
			}
			if got := around(cell%width, cell/width, reach); got != want {
				t.Fatalf("%d round cell %d, want %d", got, cell, want)
			}
		}
	})
}
