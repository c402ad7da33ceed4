package space

import (
	"math"
	"slices"
)

// Entry is an individual as the index saw it.
type Entry struct {
	X, Y, Height float32
	Row          int32
}

// Index finds individuals by place and height. Build it once and search it from any thread.
type Index struct {
	Lattice
	// Entries holds the individuals cell by cell.
	Entries []Entry
	starts  []int32
	cells   []int32
}

// Build sorts entries into cells of about the given side and keeps their order within each.
// Cells widen where the plot is nearly empty, so memory follows the individuals and not the area.
func (ix *Index) Build(plot Plot, side float64, entries []Entry) {
	side = max(side, math.Sqrt(plot.Width*plot.Height/float64(2*len(entries)+1024)))
	ix.BuildOn(NewLattice(plot, side, side), entries)
}

// BuildOn is Build with the cells of a given lattice.
func (ix *Index) BuildOn(lattice Lattice, entries []Entry) {
	ix.Lattice = lattice
	// Counting into the next but one slot lets the filling pass leave each cell's start in place.
	ix.starts = slices.Grow(ix.starts[:0], ix.Cells()+2)[:ix.Cells()+2]
	clear(ix.starts)
	ix.cells = slices.Grow(ix.cells[:0], len(entries))[:len(entries)]
	for i, e := range entries {
		cell := ix.CellAt(float64(e.X), float64(e.Y))
		ix.cells[i] = int32(cell)
		ix.starts[cell+2]++
	}
	for i := 1; i < len(ix.starts); i++ {
		ix.starts[i] += ix.starts[i-1]
	}
	ix.Entries = slices.Grow(ix.Entries[:0], len(entries))[:len(entries)]
	for i, e := range entries {
		next := &ix.starts[ix.cells[i]+1]
		ix.Entries[*next] = e
		*next++
	}
}

// SortByHeight puts the tallest first in each cell from low up to high. Searches by height need
// it done for all cells.
func (ix *Index) SortByHeight(low, high int) {
	for cell := low; cell < high; cell++ {
		slices.SortFunc(ix.Cell(cell), func(a, b Entry) int {
			switch {
			case a.Height > b.Height:
				return -1
			case a.Height < b.Height:
				return 1
			}
			return int(a.Row - b.Row)
		})
	}
}

// Range returns where a cell's individuals stand in Entries.
func (ix *Index) Range(cell int) (low, high int) { return int(ix.starts[cell]), int(ix.starts[cell+1]) }

// Cell returns the individuals of a cell.
func (ix *Index) Cell(cell int) []Entry { return ix.Entries[ix.starts[cell]:ix.starts[cell+1]] }

// Query asks for the individuals within Radius of a point.
type Query struct {
	X, Y, Radius float64
	// TallerThan, if above 0, leaves out the individuals of at most that height.
	TallerThan float64
}

// Search visits each match once, with the shortest way to it from the query's point.
func (ix *Index) Search(q Query, visit func(row int, east, north float64)) {
	for cell := range ix.In(ix.Patch(Around(q.X, q.Y, q.Radius))) {
		for _, e := range ix.Cell(cell) {
			if q.TallerThan > 0 && float64(e.Height) <= q.TallerThan {
				break
			}
			east, north := ix.Offset(q.X, q.Y, float64(e.X), float64(e.Y))
			if east*east+north*north <= q.Radius*q.Radius {
				visit(int(e.Row), east, north)
			}
		}
	}
}
