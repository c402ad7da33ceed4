package light_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/report"
)

func mapOf(sim *engine.Simulation, grid string) []float32 {
	return sim.Grid(grid).Members.Find("GLI").Floats()
}

func TestAQuadratSharesThePhotographAtItsMiddle(t *testing.T) {
	stand := []forest.MappedTree{seedling(30.1, 30.1), seedling(31.9, 31.9), adult(fir, 33, 27, 30, 20)}
	p := planted(t, behavior("quadrat-light", "apply = { seedling = 'all' }\nheight = 1"), stand)
	sim := enginetest.Run(t, p, 1)
	want := lightIn(t, planted(t, behavior("gli-light", everyTree), []forest.MappedTree{seedling(31, 31), stand[2]}))[0]
	if got := treesOf(sim).Member("light").Floats(); got[0] != want || got[1] != want || want > 95 {
		t.Errorf("the seedlings get %v, want %v each", got[:2], want)
	}
	if taken := slices.DeleteFunc(mapOf(sim, "Quadrat GLI"), func(gli float32) bool { return gli == -1 }); len(taken) != 1 {
		t.Errorf("%d cells were photographed, want 1", len(taken))
	}
	enginetest.Must(t, p.Set("behavior.quadrat-light.every_cell=true"))
	if slices.Contains(mapOf(enginetest.Run(t, p, 1), "Quadrat GLI"), -1) {
		t.Error("a cell was left out of the whole map")
	}
}

func TestEachMapHasItsOwnHeightAndCells(t *testing.T) {
	maps := "[[grid]]\nname = 'Ground'\ncell_width = 50\ncell_height = 60\n" + behavior("gli-map", "grid = 'Ground'\nheight = 1") +
		"[[behavior]]\nid = 'above'\nkind = 'gli-map'\nheight = 9"
	// The tree stands in the middle of the partial cell.
	p := planted(t, maps, []forest.MappedTree{adult(birch, 55, 30, 100, 8)})
	sim := enginetest.Run(t, p, 1)
	ground, above := mapOf(sim, "Ground"), mapOf(sim, "GLI Map")
	if len(ground) != 2 || len(above) != 64 {
		t.Fatalf("the maps have %d and %d cells", len(ground), len(above))
	}
	enginetest.Near(t, "the open cell", float64(ground[0]), 100, 1e-3)
	enginetest.Near(t, "the cell under the tree", float64(ground[1]), 50, 1e-3)
	enginetest.Near(t, "the darkest cell above it", float64(slices.Min(above)), 100, 1e-3)

	enginetest.Must(t, p.Set("behavior.above.grid=Ground"))
	enginetest.Mentions(t, engine.Check(p).Err(), "behavior.above.grid", "gli-map already fills")
}

const sensors = "file = 'sensors'\npoints = [{ x = 30, y = 30, height = 1 }, { x = 30, y = 30.5, height = 9 }]"

func TestPointsAreWrittenTwice(t *testing.T) {
	p, dir := planted(t, behavior("gli-points", sensors), []forest.MappedTree{adult(birch, 30, 30, 100, 8)}), t.TempDir()
	folder := report.NewFolder(dir)
	sim, err := engine.Build(p, engine.Options{Threads: 1, Recorder: folder})
	enginetest.Must(t, err)
	enginetest.Must(t, sim.Start(t.Context()))
	enginetest.Must(t, sim.Run(t.Context()))
	enginetest.Must(t, folder.Finish(1, "", nil))
	for name, want := range map[string]string{
		"sensors.txt":    "Points file for parameter file test.toml\n\nTimestep: 1\nX\tY\tHeight\tGLI\n30\t30\t1\t50\n30\t30.5\t9\t100\n",
		"gli_points.csv": "step,behavior,point,x,y,height,gli\n1,gli-points,1,30,30,1,50",
	} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if enginetest.Must(t, err); !strings.HasPrefix(string(text), want) {
			t.Errorf("%s holds %q, want %q", name, text, want)
		}
	}
}

func TestBadPointsAreNamed(t *testing.T) {
	p := planted(t, behavior("gli-points", sensors), nil, "behavior.gli-points.points.2.x=60", "behavior.gli-points.file=../up")
	enginetest.Mentions(t, engine.Check(p).Err(), "behavior.gli-points.points.2", "outside the plot", "behavior.gli-points.file", "without folders")
}

func TestEveryKindOfLightHasOneDigest(t *testing.T) {
	p := enginetest.Parse(t, site+mixedWood(300)+
		behavior("quadrat-light", "apply = { seedling = 'all' }")+behavior("gli-light", "apply = { sapling = 'all' }")+
		behavior("sail-light", "apply = { adult = 'Fir' }")+behavior("constant-light", "apply = { adult = 'Birch' }\ngli = 40")+
		behavior("gli-map", "")+behavior("gli-points", sensors)+behavior("constant-radial-growth", everyTree), "run.length=20 years")
	enginetest.OneDigest(t, p, 2, 7)
	trees := treesOf(enginetest.Run(t, enginetest.Shorten(t, p, 2), 1))
	if !slices.Contains(trees.Member("light").Floats(), 40) {
		t.Error("no birch has the constant light")
	}
}

func TestKeptCrownsLastOneStep(t *testing.T) {
	// The tree's crown has a radius of 3 m at first, which grows by 1 m in each step.
	behaviors := behavior("gli-light", everyTree) + behavior("constant-radial-growth", "apply = { adult = 'all' }\nring_width = 10") + behavior("gli-map", "")
	stand := []forest.MappedTree{adult(birch, 31.5, 28, 30, 20)}
	lightBeside := func(settings ...string) float32 {
		const cell = 3*8 + 3 // its middle is 3.5 m from the tree
		return mapOf(enginetest.Run(t, planted(t, behaviors, stand, settings...), 1), "GLI Map")[cell]
	}
	grown, kept, later := lightBeside(), lightBeside("trees.keep_crowns=true"), lightBeside("trees.keep_crowns=true", "run.length=10 years")
	if kept <= grown || kept <= later {
		t.Errorf("the light is %g under the grown crown, %g beside the kept one and %g a step later", grown, kept, later)
	}
}
