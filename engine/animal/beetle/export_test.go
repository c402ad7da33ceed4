package beetle

import (
	"cmp"

	"alma/engine/sched"
	"alma/engine/space"
)

var FrostSurvival = frostSurvival

// Crowd counts among square metres, which are numbered row by row, after a day with one adult elsewhere.
func Crowd(plot space.Plot, taken []int) (around func(x, y, reach int) int, err error) {
	c := newCrowd(plot)
	for _, cells := range [][]int{{0}, taken} {
		err = cmp.Or(err, c.fill(sched.Alone, len(cells), 1, func(p sched.Piece, marks []uint32) []uint32 {
			return append(marks, c.bit(cells[p.Low]%c.width, cells[p.Low]/c.width))
		}))
	}
	return c.around, err
}
