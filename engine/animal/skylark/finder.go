package skylark

import (
	"cmp"
	"math"
	"slices"

	"alma/engine/space"
)

// finder yields squares in order of distance, to within one of its cells. A search is only a
// cell and a number of steps, so no bird keeps a list.
type finder struct {
	space.Lattice
	// first holds one square of each cell, and next, by square, another of the same cell.
	first, next, cellOf []int32
	// steps holds the offsets to all other cells, the nearest first.
	steps []offset
	// cells is today's summary, which spares a searching male most territories.
	cells []prospect
}

// prospect says how many territories a cell has, and the best score among those without a pair.
type prospect struct {
	territories int
	best        float64
}

type offset struct{ east, north int32 }

// newFinder makes about as many cells as there are squares.
func newFinder(width, height float64, torus bool, blocks []block) finder {
	side := math.Sqrt(width * height / float64(max(len(blocks), 1)))
	f := finder{Lattice: space.NewLattice(space.Plot{Width: width, Height: height, Torus: torus}, side, side)}
	f.first, f.next = slices.Repeat([]int32{nobody}, f.Cells()), make([]int32, len(blocks))
	f.cells, f.cellOf = make([]prospect, f.Cells()), make([]int32, len(blocks))
	for i, k := range blocks {
		cell := f.CellAt(k.centre())
		f.cellOf[i] = int32(cell)
		f.first[cell], f.next[i] = int32(i), f.first[cell]
	}
	reach := func(cells int) (low, high int32) {
		if torus {
			return int32(-cells / 2), int32((cells - 1) / 2)
		}
		return int32(1 - cells), int32(cells - 1)
	}
	west, east := reach(f.Columns)
	south, north := reach(f.Rows)
	for y := south; y <= north; y++ {
		for x := west; x <= east; x++ {
			f.steps = append(f.steps, offset{x, y})
		}
	}
	slices.SortFunc(f.steps, func(a, b offset) int {
		return cmp.Or(cmp.Compare(a.east*a.east+a.north*a.north, b.east*b.east+b.north*b.north),
			cmp.Compare(a.north, b.north), cmp.Compare(a.east, b.east))
	})
	return f
}

// at returns the cell that lies an offset from another, or nobody off the edge.
func (f *finder) at(from, step offset) int {
	column, row := int(from.east+step.east), int(from.north+step.north)
	if f.Torus {
		column, row = roundTheBack(column, f.Columns), roundTheBack(row, f.Rows)
	} else if column < 0 || column >= f.Columns || row < 0 || row >= f.Rows {
		return nobody
	}
	return row*f.Columns + column
}

func roundTheBack(i, cells int) int {
	if i < 0 {
		return i + cells
	}
	if i >= cells {
		return i - cells
	}
	return i
}
