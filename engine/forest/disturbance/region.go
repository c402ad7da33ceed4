package disturbance

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"alma/engine/space"
)

// maxStrips bounds the work that overlapping rectangles can cause.
const maxStrips = 10_000_000

// region is an area cut into strips that do not overlap, so that it can be measured and searched.
type region struct {
	// strips run from south to north, and within a band of equal height from west to east.
	strips []space.Box
	// covered[i] is the size in m² of the strips up to and including i.
	covered []float64
}

// clipped returns the rectangles of an area as far as they lie on the plot.
func clipped(area space.Area, plot space.Plot) []space.Box {
	whole := space.Box{East: plot.Width, North: plot.Height}
	if len(area) == 0 {
		return []space.Box{whole}
	}
	var boxes []space.Box
	for _, b := range area {
		if b = b.Overlap(whole); b.Size() > 0 {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

func newRegion(area space.Area, plot space.Plot) (*region, error) {
	boxes := clipped(area, plot)
	var edges []float64
	for _, b := range boxes {
		edges = append(edges, b.South, b.North)
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	var pieces []space.Box
	for _, b := range boxes {
		for i, _ := slices.BinarySearch(edges, b.South); edges[i] < b.North; i++ {
			pieces = append(pieces, space.Box{West: b.West, South: edges[i], East: b.East, North: edges[i+1]})
		}
		if len(pieces) > maxStrips {
			return nil, fmt.Errorf("an area falls into more than %d strips; draw it with fewer rectangles", maxStrips)
		}
	}
	slices.SortFunc(pieces, func(a, b space.Box) int { return cmp.Or(cmp.Compare(a.South, b.South), cmp.Compare(a.West, b.West)) })
	r := &region{}
	for _, p := range pieces {
		if last := len(r.strips) - 1; last >= 0 && r.strips[last].South == p.South && r.strips[last].East >= p.West {
			r.strips[last].East = max(r.strips[last].East, p.East)
		} else {
			r.strips = append(r.strips, p)
		}
	}
	total := 0.0
	for _, s := range r.strips {
		total += s.Size()
		r.covered = append(r.covered, total)
	}
	return r, nil
}

func (r *region) hectares() float64 { return r.covered[len(r.covered)-1] / 1e4 }

func (r *region) contains(x, y float64) bool {
	i := sort.Search(len(r.strips), func(i int) bool {
		s := &r.strips[i]
		return s.South > y || s.North > y && s.East > x
	})
	return i < len(r.strips) && r.strips[i].South <= y && r.strips[i].West <= x
}

// strip returns the strip in which a share of the region's size, from [0, 1), ends.
func (r *region) strip(share float64) space.Box {
	i, _ := slices.BinarySearch(r.covered, share*r.covered[len(r.covered)-1])
	return r.strips[i]
}
