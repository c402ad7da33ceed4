package picture

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot/plotter"
)

// maxSpans bounds what is drawn of a course, and with it the cost of a chart, however long the run.
const maxSpans = 400

// Course is a series of points in rising order of X.
type Course struct {
	X, Y  []float64
	spans []span
	// doublings is how often the spans have been joined in pairs.
	doublings int
}

// span sums up consecutive points. It starts at the X of its first.
type span struct{ from, low, high float64 }

// Add appends a point.
func (c *Course) Add(x, y float64) {
	if len(c.X) == maxSpans<<c.doublings {
		for i := range maxSpans / 2 {
			a, b := c.spans[2*i], c.spans[2*i+1]
			c.spans[i] = span{a.from, min(a.low, b.low), max(a.high, b.high)}
		}
		c.spans = c.spans[:maxSpans/2]
		c.doublings++
	}
	if len(c.X) == len(c.spans)<<c.doublings {
		c.spans = append(c.spans, span{x, y, y})
	}
	last := &c.spans[len(c.spans)-1]
	last.low, last.high, c.X, c.Y = min(last.low, y), max(last.high, y), append(c.X, x), append(c.Y, y)
}

// Copy returns a course that later points leave alone. It shares the points so far.
func (c *Course) Copy() Course {
	return Course{slices.Clip(c.X), slices.Clip(c.Y), slices.Clone(c.spans), c.doublings}
}

// Nearest returns the place of the point nearest to x, or -1 if there is none.
func (c *Course) Nearest(x float64) int {
	i := sort.SearchFloat64s(c.X, x)
	if i == len(c.X) || i > 0 && x-c.X[i-1] < c.X[i]-x {
		return i - 1
	}
	return i
}

// outline passes through both extremes of each span, the one nearer to the point before first.
func (c *Course) outline() (points plotter.XYs) {
	for i, s := range c.spans {
		first, second := s.low, s.high
		if n := len(points); n > 0 && points[n-1].Y > (s.low+s.high)/2 {
			first, second = second, first
		}
		if math.IsNaN(s.high - s.low) {
			continue
		}
		if points = append(points, plotter.XY{X: s.from, Y: first}); second != first {
			points = append(points, plotter.XY{X: c.X[min((i+1)<<c.doublings, len(c.X))-1], Y: second})
		}
	}
	return points
}
