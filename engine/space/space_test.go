package space_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/random"
	"alma/engine/space"
)

func anyPlot(t *rapid.T) space.Plot {
	side := rapid.Float64Range(1, 300)
	return space.Plot{Width: side.Draw(t, "width"), Height: side.Draw(t, "height"), Torus: rapid.Bool().Draw(t, "torus")}
}

// nearestImage is the distance by brute force.
func nearestImage(plot space.Plot, x, y float64, e space.Entry) float64 {
	nearest := math.Hypot(float64(e.X)-x, float64(e.Y)-y)
	for i := 0; i < 9 && plot.Torus; i++ {
		nearest = min(nearest, math.Hypot(float64(e.X)+float64(i%3-1)*plot.Width-x, float64(e.Y)+float64(i/3-1)*plot.Height-y))
	}
	return nearest
}

func TestSearchesEqualBruteForce(t *testing.T) {
	enginetest.Property(t, func(t *rapid.T) {
		plot, draws := anyPlot(t), random.Seed(rapid.Int64().Draw(t, "seed")).Stream(0)
		entries := make([]space.Entry, rapid.IntRange(0, 400).Draw(t, "individuals"))
		for i := range entries {
			x, y := plot.Stored(draws.Between(0, plot.Width), draws.Between(0, plot.Height))
			entries[i] = space.Entry{X: x, Y: y, Height: float32(draws.Between(0.1, 30)), Row: int32(i)}
		}
		var index space.Index
		index.Build(plot, rapid.Float64Range(1, 40).Draw(t, "cell"), entries)
		index.SortByHeight(0, index.Cells())
		for range 20 {
			q := space.Query{
				X: draws.Between(0, plot.Width), Y: draws.Between(0, plot.Height),
				Radius: plot.Width * draws.Float() * draws.Float(), TallerThan: max(0, draws.Between(-20, 20)),
			}
			var got, want []int
			index.Search(q, func(row int, east, north float64) {
				if got = append(got, row); math.Abs(math.Hypot(east, north)-nearestImage(plot, q.X, q.Y, entries[row])) > 1e-9 {
					t.Fatalf("%+v: (%v, %v) is not the shortest way to %+v", q, east, north, entries[row])
				}
			})
			for row, e := range entries {
				if nearestImage(plot, q.X, q.Y, e) <= q.Radius && float64(e.Height) > q.TallerThan {
					want = append(want, row)
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("%+v found %v, want %v", q, got, want)
			}
		}
	})
}

func TestDistanceAndAzimuthAcrossTheEdge(t *testing.T) {
	torus, bounded := space.Plot{Width: 100, Height: 50, Torus: true}, space.Plot{Width: 100, Height: 50}
	enginetest.Near(t, "distance on a torus", torus.Distance(1, 1, 98, 47), 5, 1e-12)
	enginetest.Near(t, "distance on a bounded plot", bounded.Distance(1, 1, 98, 1), 97, 1e-12)
	enginetest.Near(t, "azimuth on a torus", torus.Azimuth(1, 1, 98, 1), 1.5*math.Pi, 1e-12)
	enginetest.Near(t, "azimuth on a bounded plot", bounded.Azimuth(1, 1, 98, 1), 0.5*math.Pi, 1e-12)
	if x, y, ok := torus.Place(-1, 125); x != 99 || y != 25 || !ok {
		t.Errorf("a torus places (-1, 125) at (%v, %v), %v", x, y, ok)
	}
	if _, _, ok := bounded.Place(100, 1); ok {
		t.Error("a bounded plot took a point off its edge")
	}
	if x, _ := torus.Stored(100-1e-9, 0); x >= 100 {
		t.Error("rounding moved a point off the plot")
	}
}

func TestAreasKeepTheirCells(t *testing.T) {
	enginetest.Property(t, func(t *rapid.T) {
		lattice := space.NewLattice(anyPlot(t), rapid.Float64Range(15, 60).Draw(t, "cell width"), rapid.Float64Range(15, 60).Draw(t, "cell height"))
		chosen := rapid.SliceOfN(rapid.Bool(), lattice.Cells(), lattice.Cells()).Draw(t, "chosen")
		chosen[0] = true
		text, _ := space.AreaOf(&lattice, chosen).MarshalText()
		var area space.Area
		if err := area.UnmarshalText(text); err != nil || !slices.Equal(area.Cells(&lattice), chosen) {
			t.Fatalf("%s holds other cells than it was made of (%v)", text, err)
		}
	})
	enginetest.Mentions(t, new(space.Area).UnmarshalText([]byte("10 0 5 20")), "not a rectangle")
}
