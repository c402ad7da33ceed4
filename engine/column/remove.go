package column

import "alma/engine/sched"

const rowsPerPiece = 8192

// removal lists the rows that stay, piece by piece. Each piece's list starts at its own first row.
type removal struct {
	rows   []int32
	pieces [][]int32
}

// Remove deletes the rows for which gone is true and keeps the order of the rest.
func (s *Set) Remove(gone func(row int) bool) { must(s.RemoveOn(sched.Alone, gone)) }

// RemoveOn is Remove on all threads, any of which may call gone.
func (s *Set) RemoveOn(pool sched.Pool, gone func(row int) bool) error {
	r := &s.removal
	r.rows, r.pieces = sched.Sized(r.rows, s.rows), sched.Sized(r.pieces, sched.Pieces(s.rows, rowsPerPiece))
	err := pool.Each(s.rows, rowsPerPiece, func(p sched.Piece) error {
		r.pieces[p.Number] = staying(r.rows[p.Low:p.High], p.Low, gone)
		return nil
	})
	if err != nil {
		return err
	}
	settled, left := r.dropSettled()
	if left == s.rows {
		return nil
	}
	s.rows = left
	return s.eachColumn(pool, left-settled, func(i int) {
		to := settled
		for _, rows := range r.pieces {
			s.columns[i].move(to, rows)
			to += len(rows)
		}
		s.columns[i].resize(pool, left)
	})
}

// staying writes down every row and steps past some, which avoids a branch that cannot be predicted.
func staying(list []int32, first int, gone func(row int) bool) []int32 {
	count := 0
	for row := first; row < first+len(list); row++ {
		step := 1
		if gone(row) {
			step = 0
		}
		list[count] = int32(row)
		count += step
	}
	return list[:count]
}

// dropSettled takes the rows above the first removed one off the lists, since they need not move.
// It returns their number, and that of all that stay.
func (r *removal) dropSettled() (settled, left int) {
	for i, rows := range r.pieces {
		inPlace := 0
		if len(rows) > 0 && int(rows[len(rows)-1]) == left+len(rows)-1 {
			inPlace = len(rows)
		}
		for inPlace < len(rows) && int(rows[inPlace]) == left+inPlace {
			inPlace++
		}
		r.pieces[i], settled, left = rows[inPlace:], settled+inPlace, left+len(rows)
	}
	return settled, left
}
