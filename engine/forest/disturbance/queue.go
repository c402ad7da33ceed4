package disturbance

import (
	"cmp"
	"slices"

	"alma/engine/forest"
	"alma/engine/space"
)

// Queue says how trees line up for a cut that has a target.
type Queue struct {
	ByHeightInCells bool `doc:"Within each 8 m square, trees come up in order of height and not of DBH, as in SORTIE-ND. Use it only to repeat its results" default:"false"`
}

// byHeightInCells is the setting that an import makes.
const byHeightInCells = "by_height_in_cells=true"

// lineUp sorts the stems of one species into the order in which they are taken.
func (q Queue) lineUp(stems []stem, trees *forest.Trees, order Order) {
	sign := float32(-1)
	if order == SmallestFirst {
		sign = 1
	}
	for i := range stems {
		stems[i].rank = sign * stems[i].dbh
	}
	slices.SortFunc(stems, func(a, b stem) int { return cmp.Or(cmp.Compare(a.rank, b.rank), int(sign)*cmp.Compare(b.row, a.row)) })
	if !q.ByHeightInCells {
		return
	}
	slices.SortStableFunc(stems, func(a, b stem) int { return cmp.Compare(sign*trees.Height.V[a.row], sign*trees.Height.V[b.row]) })
	// A tree waits for those ahead of it in its cell, so it ranks no better than any of them.
	cells, worst := space.NewLattice(trees.Plot, DefaultCell, DefaultCell), map[int]float32{}
	for i := range stems {
		s := &stems[i]
		cell := cells.CellAt(trees.X.At(int(s.row)), trees.Y.At(int(s.row)))
		if ahead, ok := worst[cell]; ok {
			s.rank = max(s.rank, ahead)
		}
		worst[cell] = s.rank
	}
	slices.SortStableFunc(stems, func(a, b stem) int { return cmp.Compare(a.rank, b.rank) })
}
