package sched

import (
	"math"
	"slices"

	"alma/engine/space"
)

// mostStrips leaves a class for each strip and for each border.
const mostStrips = MaxClasses / 2

// strips cuts a lattice into a ring of strips, each made of whole lanes. A lane is a row or a column,
// whichever there are more of.
type strips struct {
	lattice   *space.Lattice
	byColumns bool
	// span is the most lanes in a claim.
	span   int
	ofLane []uint8
	sample []int
}

func (s *strips) fit(lattice *space.Lattice, reach float64) {
	s.lattice, s.byColumns = lattice, lattice.Columns > lattice.Rows
	lanes := max(lattice.Columns, lattice.Rows)
	// A claim across the seam of a torus may also meet a narrow last cell.
	s.span = int(min(math.Ceil(2*reach/lattice.CellWidth), float64(lanes))) + 2
	s.ofLane = Sized(s.ofLane, lanes)
}

// lanes returns the first and last lane of a claim.
func (s *strips) lanes(claim space.Patch) (first, last int) {
	if s.byColumns {
		return s.lattice.ColumnsOf(claim)
	}
	return s.lattice.RowsOf(claim)
}

func (s *strips) stripOfCell(cell int) int {
	if s.byColumns {
		return int(s.ofLane[cell%s.lattice.Columns])
	}
	return int(s.ofLane[cell/s.lattice.Columns])
}

// most returns the number of strips that the map has room for.
func (s *strips) most() int { return max(1, min(mostStrips, len(s.ofLane)/(2*s.span))) }

// cut gives the strips about equal shares of the turns, and returns their number. No claim then
// meets more than two. Staggered borders run through the middles of the other strips.
func (s *strips) cut(turns []turn, threads int, staggered bool) int {
	const sampleForEach = 64
	s.sample = Sized(s.sample, min(2*threads, s.most())*sampleForEach)
	for i := range s.sample {
		s.sample[i], _ = s.lanes(turns[i*len(turns)/len(s.sample)].claim)
	}
	slices.Sort(s.sample)
	i := 0
	if staggered {
		i = sampleForEach / 2
	}
	lanes, origin := len(s.ofLane), s.sample[i]
	strip, begun := 0, origin
	for lane := origin; lane < origin+lanes; lane++ {
		due := i+sampleForEach < len(s.sample) && s.sample[i+sampleForEach] <= lane
		if due && lane-begun >= s.span && origin+lanes-lane >= s.span {
			strip, begun, i = strip+1, lane, i+sampleForEach
		}
		s.ofLane[lane%lanes] = uint8(strip)
	}
	return strip + 1
}

// classify gives a turn within strip n the class 2n, and one that goes on into the next strip 2n+1.
func (s *strips) classify(turns []turn, of []uint8) {
	for i := range of {
		first, last := s.lanes(turns[i].claim)
		if of[i] = 2 * s.ofLane[first]; s.ofLane[first] != s.ofLane[last] {
			of[i]++
		}
	}
}
