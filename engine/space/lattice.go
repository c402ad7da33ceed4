package space

import (
	"iter"
	"math"
)

// Lattice cuts a plot into rectangular cells, numbered row by row from the south-west. The
// last column and row may be partial.
type Lattice struct {
	Plot
	CellWidth, CellHeight float64
	Columns, Rows         int
}

// NewLattice returns the lattice with the given cell size.
func NewLattice(plot Plot, cellWidth, cellHeight float64) Lattice {
	// The slack keeps 2.1/0.7, which rounds to just over 3, from making a fourth cell.
	count := func(side, cell float64) int { return max(1, int(math.Ceil(side/cell-1e-9))) }
	return Lattice{plot, cellWidth, cellHeight, count(plot.Width, cellWidth), count(plot.Height, cellHeight)}
}

// Cells returns the number of cells.
func (l *Lattice) Cells() int { return l.Columns * l.Rows }

// CellAt returns the cell of a point of the plot.
func (l *Lattice) CellAt(x, y float64) int {
	return min(int(y/l.CellHeight), l.Rows-1)*l.Columns + min(int(x/l.CellWidth), l.Columns-1)
}

// Bounds returns the part of the plot that a cell covers.
func (l *Lattice) Bounds(cell int) Box {
	west, south := float64(cell%l.Columns)*l.CellWidth, float64(cell/l.Columns)*l.CellHeight
	return Box{west, south, min(west+l.CellWidth, l.Width), min(south+l.CellHeight, l.Height)}
}

// Patch is a block of cells. On a torus it may wrap, but it holds no cell twice.
type Patch struct{ column, columns, row, rows int32 }

// Patch returns the cells that a box touches.
func (l *Lattice) Patch(box Box) Patch {
	if box.West >= 0 && box.East < l.Width && box.South >= 0 && box.North < l.Height {
		west, east := min(int(box.West/l.CellWidth), l.Columns-1), min(int(box.East/l.CellWidth), l.Columns-1)
		south, north := min(int(box.South/l.CellHeight), l.Rows-1), min(int(box.North/l.CellHeight), l.Rows-1)
		return Patch{int32(west), int32(east - west + 1), int32(south), int32(north - south + 1)}
	}
	column, columns := l.span(box.West, box.East, l.Width, l.CellWidth, l.Columns)
	row, rows := l.span(box.South, box.North, l.Height, l.CellHeight, l.Rows)
	return Patch{int32(column), int32(columns), int32(row), int32(rows)}
}

// ColumnsOf returns the first and last column of a patch that is not empty.
func (l *Lattice) ColumnsOf(p Patch) (first, last int) {
	return int(p.column), around(int(p.column+p.columns-1), l.Columns)
}

// RowsOf does the same for rows.
func (l *Lattice) RowsOf(p Patch) (first, last int) {
	return int(p.row), around(int(p.row+p.rows-1), l.Rows)
}

func (l *Lattice) span(low, high, side, cell float64, cells int) (first, count int) {
	switch {
	case !l.Torus:
		if low, high = max(low, 0), min(high, side); low > high {
			return 0, 0
		}
	case high-low >= side:
		return 0, cells
	default:
		low, high = wrap(low, side), wrap(high, side)
	}
	first = min(int(low/cell), cells-1)
	count = min(int(high/cell), cells-1) - first + 1
	if high < low {
		count += cells
	}
	return first, min(count, cells)
}

// In yields the cells of a patch.
func (l *Lattice) In(p Patch) iter.Seq[int] {
	return func(yield func(int) bool) {
		for j := range p.rows {
			start := around(int(p.row+j), l.Rows) * l.Columns
			for i := range p.columns {
				if !yield(start + around(int(p.column+i), l.Columns)) {
					return
				}
			}
		}
	}
}

// Holds reports whether a patch includes a cell.
func (l *Lattice) Holds(p Patch, cell int) bool {
	return around(cell%l.Columns-int(p.column)+l.Columns, l.Columns) < int(p.columns) &&
		around(cell/l.Columns-int(p.row)+l.Rows, l.Rows) < int(p.rows)
}

func around(i, n int) int {
	if i >= n {
		return i - n
	}
	return i
}
