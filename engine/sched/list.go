package sched

import "sync/atomic"

// Lister makes lists on all threads, and keeps their memory for the next.
type Lister[T any] struct {
	all    []T
	pieces [][]T
	starts []int
}

// List cuts n items into pieces and joins, in their order, what add appends for each. The result
// lasts until the next call.
func (l *Lister[T]) List(pool Pool, n, size int, add func(p Piece, list []T) []T) ([]T, error) {
	if pool.threads == 1 || n <= size {
		l.all = l.all[:0]
		err := pool.Each(n, size, func(p Piece) error {
			l.all = add(p, l.all)
			return nil
		})
		return l.all, err
	}
	count := Pieces(n, size)
	l.pieces, l.starts = append(l.pieces, make([][]T, max(0, count-len(l.pieces)))...), Sized(l.starts, count)
	err := pool.Each(n, size, func(p Piece) error {
		l.pieces[p.Number] = add(p, l.pieces[p.Number][:0])
		return nil
	})
	if err != nil {
		return nil, err
	}
	total := 0
	for i, piece := range l.pieces[:count] {
		l.starts[i], total = total, total+len(piece)
	}
	const itemsPerCopy = 8192
	l.all = Sized(l.all, total)
	return l.all, pool.Each(count, 1+count*itemsPerCopy/(total+1), func(p Piece) error {
		for i := p.Low; i < p.High; i++ {
			copy(l.all[l.starts[i]:], l.pieces[i])
		}
		return nil
	})
}

// Sum adds up what count gives for each piece of n items, whether or not the pool is stopped.
func Sum(pool Pool, n, size int, count func(low, high int) int) int {
	if n <= size {
		return count(0, n)
	}
	var sum atomic.Int64
	err := pool.Unstoppable().Each(n, size, func(p Piece) error {
		sum.Add(int64(count(p.Low, p.High)))
		return nil
	})
	if err != nil {
		panic(err) // it was one
	}
	return int(sum.Load())
}

// Fill gives all the items one value.
func Fill[T any](pool Pool, items []T, v T) error {
	const itemsPerPiece = 1 << 15
	return pool.Each(len(items), itemsPerPiece, func(p Piece) error {
		piece := items[p.Low:p.High]
		piece[0] = v
		for done := 1; done < len(piece); done *= 2 {
			copy(piece[done:], piece[:done])
		}
		return nil
	})
}
