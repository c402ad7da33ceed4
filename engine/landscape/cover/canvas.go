package cover

import (
	"fmt"
	"math"
	"slices"

	"alma/engine/memory"
	"alma/engine/sched"
)

// MaxRuns is the most runs that a map may have. The largest map of Danish detail has 120 million.
const MaxRuns = 200_000_000

// ErrIntricate refuses a map with more than MaxRuns.
var ErrIntricate = fmt.Errorf("the map changes polygon over %d million times along its rows; clip or simplify it", MaxRuns/1_000_000)

// Unpainted is the value of the cells of a canvas that no shape covers.
const Unpainted = -1

// Point is a place in metres from the south-west corner.
type Point struct{ X, Y float64 }

// Canvas turns shapes into a raster. It holds the cells of only one band of rows at a time.
type Canvas struct {
	raster Raster
	// bands holds the edges that cross each band, in the order of their shapes.
	bands     [][]edge
	values    []int32
	crossings int
	// short is set once the edges have filled the memory.
	short error
}

const bandRows = 16

// edge crosses the middle of the rows from first up to end.
type edge struct {
	x, slope          float64
	first, end, shape int32
}

// NewCanvas returns an unpainted canvas.
func NewCanvas(width, height int) (*Canvas, error) {
	raster, err := NewRaster(width, height)
	return &Canvas{raster: raster, bands: make([][]edge, (raster.Height+bandRows-1)/bandRows)}, err
}

// Paint gives a value to the cells whose centres lie in an odd number of the rings, over what was
// painted before.
func (c *Canvas) Paint(value int32, rings ...[]Point) {
	for _, ring := range rings {
		for i, p := range ring {
			c.addEdge(p, ring[(i+1)%len(ring)])
		}
	}
	c.values = append(c.values, value)
}

// FirstCell returns the first of some cells whose centre is not before a place, or their number.
func FirstCell(place float64, cells int) int32 {
	return int32(min(max(int64(math.Ceil(place-0.5)), 0), int64(cells)))
}

func (c *Canvas) addEdge(low, high Point) {
	// Neighbours draw their common edge in opposite directions, and must round it alike.
	if low.Y > high.Y {
		low, high = high, low
	}
	e := edge{first: FirstCell(low.Y, c.raster.Height), end: FirstCell(high.Y, c.raster.Height), shape: int32(len(c.values))}
	if c.crossings += int(e.end - e.first); e.first == e.end || c.crossings > 2*MaxRuns || c.short != nil {
		return
	}
	e.slope = (high.X - low.X) / (high.Y - low.Y)
	e.x = low.X + float64(e.slope*(float64(e.first)+0.5-low.Y))
	for band := e.first / bandRows; band*bandRows < e.end; band++ {
		c.bands[band] = append(c.bands[band], e)
	}
	c.short = memory.Check()
}

// Raster returns what was painted, and spends the canvas.
func (c *Canvas) Raster() (Raster, error) {
	if c.crossings > 2*MaxRuns {
		return Raster{}, ErrIntricate
	}
	if c.short != nil {
		return Raster{}, c.short
	}
	const bandsPerPiece = 4
	err := sched.ForLoading().Each(c.raster.Height, bandsPerPiece*bandRows, func(p sched.Piece) error { return c.paintRows(p.Low, p.High) })
	if err != nil {
		return Raster{}, err
	}
	return c.raster, nil
}

// paintRows takes whole bands.
func (c *Canvas) paintRows(low, high int) error {
	var (
		cells     = make([]int32, c.raster.Width)
		crossings []int32
		runs      []Run
	)
	for y := low; y < high; y++ {
		if err := memory.Check(); err != nil {
			return err
		}
		fill(cells, Unpainted)
		edges := c.bands[y/bandRows]
		for i := range edges {
			e := &edges[i]
			if row := int32(y); e.first <= row && row < e.end {
				crossings = append(crossings, FirstCell(e.x+float64(e.slope*float64(row-e.first)), len(cells)))
			}
			if len(crossings) > 0 && (i+1 == len(edges) || edges[i+1].shape != e.shape) {
				fillBetween(cells, crossings, c.values[e.shape])
				crossings = crossings[:0]
			}
		}
		runs = appendRuns(runs[:0], cells)
		if c.raster.Rows[y] = slices.Clone(runs); (y+1)%bandRows == 0 {
			c.bands[y/bandRows] = nil
		}
	}
	return nil
}

func fillBetween(cells, crossings []int32, value int32) {
	if len(crossings) == 2 {
		fill(cells[min(crossings[0], crossings[1]):max(crossings[0], crossings[1])], value)
		return
	}
	slices.Sort(crossings)
	for i := 1; i < len(crossings); i += 2 {
		fill(cells[crossings[i-1]:crossings[i]], value)
	}
}

func fill(cells []int32, value int32) {
	for ; len(cells) >= 4; cells = cells[4:] {
		*(*[4]int32)(cells) = [4]int32{value, value, value, value}
	}
	for i := range cells {
		cells[i] = value
	}
}

func appendRuns(runs []Run, cells []int32) []Run {
	const stride = 4
	current := cells[0]
	for x := 1; x < len(cells); x++ {
		// Comparing the cells with themselves one place back passes over a run several at a time.
		for x+stride < len(cells) && [stride]int32(cells[x:]) == [stride]int32(cells[x-1:]) {
			x += stride
		}
		if cells[x] != current {
			runs, current = append(runs, Run{int32(x), current}), cells[x]
		}
	}
	return append(runs, Run{int32(len(cells)), current})
}

// DropEmpty removes the polygons without area from a measured map that has no margins and whose
// rows share no runs.
func (m *Map) DropEmpty() {
	places, kept := make([]int32, len(m.Polygons)), int32(0)
	for i, p := range m.Polygons {
		if p.Area > 0 {
			places[i], m.Polygons[kept] = kept, p
			kept++
		}
	}
	m.Polygons = m.Polygons[:kept]
	for _, runs := range m.Rows {
		for i := range runs {
			runs[i].Polygon = places[runs[i].Polygon]
		}
	}
}
