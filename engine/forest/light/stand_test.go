package light_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/sched"
)

// site has crowns of radius DBH/10 and half the height deep, under an evenly bright sky.
const site = `species = ['Fir', 'Birch']
run.length = '5 years'
site = { width = 60, height = 60, latitude = 48 }
sky = { beam_fraction = 0, transmission = { Fir = 0.1, Birch = 0.5 }, snags = { young_until = 5, middle_until = 15, young = 0.6, middle = 0.8, old = 0.9 } }
`

const (
	fir param.Species = iota
	birch
)

func behavior(kind, rest string) string {
	return fmt.Sprintf("[[behavior]]\nid = %q\nkind = %[1]q\n%s\n", kind, rest)
}

const everyTree = "apply = { seedling = 'all', sapling = 'all', adult = 'all' }"

func seedling(x, y float64) forest.MappedTree {
	return forest.MappedTree{X: x, Y: y, Diameter: 0.5, Height: 1}
}

func adult(species param.Species, x, y, dbh, height float64) forest.MappedTree {
	return forest.MappedTree{Species: species, Stage: 2, X: x, Y: y, Diameter: dbh, Height: height}
}

func planted(t testing.TB, behaviors string, stand []forest.MappedTree, settings ...string) *engine.Project {
	t.Helper()
	p := enginetest.Parse(t, site+behaviors, settings...)
	p.Section(forest.StandKind).Params.(*forest.Stand).Map = stand
	return p
}

func treesOf(sim *engine.Simulation) *forest.Trees { return sim.Populations()[0].(*forest.Trees) }

func lightIn(t testing.TB, p *engine.Project) []float32 {
	t.Helper()
	return treesOf(enginetest.Run(t, p, 1)).Member("light").Floats()
}

// anyStand draws trees on a lattice of 1/64 m, on which float32 adds without rounding.
func anyStand(t *rapid.T, width, height float64) []forest.MappedTree {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) forest.MappedTree {
		along := func(side float64) float64 { return float64(rapid.IntRange(0, int(side*64)-1).Draw(t, "place")) / 64 }
		x, y := along(width), along(height)
		if rapid.IntRange(0, 3).Draw(t, "stage") == 3 {
			return seedling(x, y)
		}
		return adult(param.Species(rapid.IntRange(0, 1).Draw(t, "species")), x, y, rapid.Float64Range(2, 70).Draw(t, "dbh"), math.NaN())
	}), 15, 50).Draw(t, "stand")
}

func anyFisheye(t *rapid.T) string {
	return fmt.Sprintf("%s\nsectors = %d\nbands = %d\nmin_sun_angle = %.3f", everyTree,
		rapid.IntRange(2, 40).Draw(t, "sectors"), rapid.IntRange(1, 24).Draw(t, "bands"), rapid.Float64Range(0, 1.3).Draw(t, "angle"))
}

// mixedWood is a random stand of the given density in each of three layers.
func mixedWood(perHectare int) string {
	return fmt.Sprintf(`[trees]
densities = [
  { species = 'Fir', class = 'trees by DBH', from = 10, to = 50, per_hectare = %d },
  { species = 'Birch', class = 'trees by DBH', from = 1, to = 10, per_hectare = %d },
  { species = 'Fir', class = 'seedlings by height', from = 0.2, to = 1.3, per_hectare = %[2]d },
]
`, perHectare, 4*perHectare)
}

// sighting is a crown as seen from a viewpoint, with heights measured from there.
type sighting struct{ east, north, radius, top, base, transmission float64 }

// sightings lists every crown that tops a tree's middle, without an index.
func sightings(t testing.TB, trees *forest.Trees, row int) (seen []sighting) {
	crowns, err := trees.Crowns(sched.NewPool(t.Context(), 1))
	enginetest.Must(t, err)
	z := float64(trees.Height.V[row] - crowns[row].Depth/2)
	for other, crown := range crowns {
		east, north := trees.Plot.Offset(trees.X.At(row), trees.Y.At(row), trees.X.At(other), trees.Y.At(other))
		if top := trees.Height.At(other) - z; other != row && trees.Stage.V[other] != forest.Seedling && top > 0 {
			seen = append(seen, sighting{east, north, float64(crown.Radius), top, top - float64(crown.Depth), []float64{0.1, 0.5}[trees.SpeciesOf(other)]})
		}
	}
	return seen
}

func (s sighting) bearing() float64 {
	return math.Mod(math.Atan2(s.east, s.north)*180/math.Pi+360, 360)
}
