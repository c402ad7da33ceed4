package sortieout

import (
	"slices"

	"alma/engine"
	"alma/engine/param"
	"alma/engine/space"
)

// Limits on subplots, set above real use.
const (
	maxSubplots = 1000
	maxPieces   = 4_000_000
)

// Subplot is a part of the plot that is also recorded on its own.
type Subplot struct {
	Name string     `doc:"The subplot's name" default:"subplot"`
	Area space.Area `doc:"Its rectangles; empty for the whole plot" unit:"m" optional:"true"`
}

// region is an area cut along all its rectangles' edges, so that overlaps count once and a tree is
// placed by two binary searches.
type region struct {
	xs, ys   []float64
	inside   []bool
	hectares float64
}

func regionsOf(s *engine.Setup, subplots []Subplot) []*region {
	if len(subplots) > maxSubplots {
		s.Note(param.Problemf("subplots", "there are %d and the limit is %d", len(subplots), maxSubplots))
		return nil
	}
	regions := make([]*region, len(subplots))
	for i, subplot := range subplots {
		key, area := param.RowKey("subplots", i, "area"), subplot.Area
		if len(area) == 0 {
			area = space.Area{{East: s.Plot.Width, North: s.Plot.Height}}
		}
		regions[i] = cutAlong(area, s.Plot)
		if len(regions[i].xs)*len(regions[i].ys) > maxPieces {
			s.Note(param.Problemf(key, "its edges cut the plot into more than %d pieces; use fewer rectangles", maxPieces))
		} else if regions[i].fill(area); regions[i].hectares == 0 {
			s.Note(param.Problemf(key, "it lies outside the plot; move it or remove the subplot"))
		}
	}
	return regions
}

func cutAlong(area space.Area, plot space.Plot) *region {
	r := &region{xs: []float64{0, plot.Width}, ys: []float64{0, plot.Height}}
	for _, b := range area {
		r.xs, r.ys = append(r.xs, b.West, b.East), append(r.ys, b.South, b.North)
	}
	tidy := func(edges []float64, side float64) []float64 {
		slices.Sort(edges)
		return slices.DeleteFunc(slices.Compact(edges), func(edge float64) bool { return edge < 0 || edge > side })
	}
	r.xs, r.ys = tidy(r.xs, plot.Width), tidy(r.ys, plot.Height)
	return r
}

func (r *region) fill(area space.Area) {
	r.inside = make([]bool, len(r.xs)*len(r.ys))
	for _, b := range area {
		for j := strip(r.ys, b.South); j < strip(r.ys, b.North); j++ {
			for i := strip(r.xs, b.West); i < strip(r.xs, b.East); i++ {
				if piece := j*len(r.xs) + i; !r.inside[piece] {
					r.inside[piece] = true
					r.hectares += (r.xs[i+1] - r.xs[i]) * (r.ys[j+1] - r.ys[j]) / 1e4
				}
			}
		}
	}
}

// strip returns the last edge at or before a position, or the first if there is none.
func strip(edges []float64, position float64) int {
	i, found := slices.BinarySearch(edges, position)
	if found {
		return i
	}
	return max(i-1, 0)
}

// holds reports whether a point lies in the region. Nil stands for the whole plot.
func (r *region) holds(x, y float64) bool {
	return r == nil || r.inside[strip(r.ys, y)*len(r.xs)+strip(r.xs, x)]
}
