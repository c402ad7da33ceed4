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

// outline returns the middle of each span, and if any has a height the edge of the band that they
// fill. Stroking a noisy line through every extreme would cost thirty times as much.
func (c *Course) outline() (middle, band plotter.XYs) {
	var lows plotter.XYs
	for i, s := range c.spans {
		if !math.IsNaN(s.high - s.low) {
			x := (s.from + c.X[min((i+1)<<c.doublings, len(c.X))-1]) / 2
			middle = append(middle, plotter.XY{X: x, Y: (s.low + s.high) / 2})
			band, lows = append(band, plotter.XY{X: x, Y: s.high}), append(lows, plotter.XY{X: x, Y: s.low})
		}
	}
	if slices.Equal(band, lows) {
		return middle, nil
	}
	slices.Reverse(lows)
	return middle, append(band, lows...)
}
