package light

import (
	"math"

	"alma/engine"
	"alma/engine/forest"
	"alma/engine/grid"
	"alma/engine/sched"
	"alma/engine/space"
)

const (
	// tileSide, in metres, groups the viewpoints that share a search for crowns.
	tileSide      = 8
	tilesPerPiece = 8
)

// survey is the shape of a behavior that takes fisheye photographs.
type survey struct {
	trees   *forest.Trees
	sky     *Sky
	fisheye *Fisheye
	dome    *dome
	cameras []*camera // one for each worker
	// points lists where to photograph. Row is the place of the result.
	points []space.Entry
	tiles  space.Index
}

func (v *survey) attach(s *engine.Setup, f *Fisheye) {
	v.trees, v.sky, v.fisheye = forest.Attach(s), engine.Shared[*Sky](s), f
}

// aimAtCell adds the middle of a grid cell to the points.
func (v *survey) aimAtCell(g *grid.Grid, cell int, height float64) {
	x, y := g.Bounds(cell).Centre()
	v.points = append(v.points, space.Entry{X: float32(x), Y: float32(y), Height: float32(height), Row: int32(cell)})
}

// photograph writes the light at each of v.points to its row of results. Where the rows are trees,
// no tree shades its own photograph.
func (v *survey) photograph(pool sched.Pool, results []float32, rowsAreTrees bool) error {
	canopy, err := v.sky.currentCanopy(pool)
	if err != nil {
		return err
	}
	if v.dome == nil {
		v.dome = v.fisheye.dome(v.sky)
	}
	for len(v.cameras) < pool.Threads() {
		v.cameras = append(v.cameras, newCamera(v.dome, v.trees.Plot))
	}
	v.tiles.Build(v.trees.Plot, tileSide, v.points)
	return pool.Each(v.tiles.Cells(), tilesPerPiece, func(p sched.Piece) error {
		cam := v.cameras[p.Worker]
		for tile := p.Low; tile < p.High; tile++ {
			points := v.tiles.Cell(tile)
			if len(points) == 0 {
				continue
			}
			box, lowest := extent(points)
			canopy.gather(cam, box, lowest)
			for _, e := range points {
				at := viewpoint{e.X, e.Y, e.Height, -1}
				if rowsAreTrees {
					at.row = e.Row
				}
				results[e.Row] = cam.lightAt(at)
			}
		}
		return nil
	})
}

func extent(points []space.Entry) (box space.Box, lowest float32) {
	inf := float32(math.Inf(1))
	west, south, east, north, lowest := inf, inf, -inf, -inf, inf
	for _, e := range points {
		west, south, east, north, lowest = min(west, e.X), min(south, e.Y), max(east, e.X), max(north, e.Y), min(lowest, e.Height)
	}
	return space.Box{West: float64(west), South: float64(south), East: float64(east), North: float64(north)}, lowest
}
