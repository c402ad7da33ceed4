package animal

import (
	"sync"

	"alma/engine/sched"
	"alma/engine/space"
)

// places is where everyone stood as a sweep began. Guards and searches use these, so an agent that
// moves stays under the guard that it started in.
type places struct {
	began   []sched.Place
	entries sched.Lister[space.Entry]
	nearby  space.Index
	indexer sched.Indexer
	// indexed builds the index for a sweep's first search, unless it was built beforehand.
	indexed func() error
	// searches is set once an agent has searched, after which the index is built on all threads.
	// Searching is what it was as the sweep began, for the workers to read.
	searches, searching bool
}

func (m *Manager) notePlaces(pool sched.Pool) error {
	n := m.table.Len()
	m.began = sched.Sized(m.began, n)
	err := pool.Each(n, 8*rowsPerPiece, func(p sched.Piece) error {
		began := m.began[p.Low:p.High]
		x, y := m.table.X.V[p.Low:][:len(began)], m.table.Y.V[p.Low:][:len(began)]
		for i := range began {
			began[i] = sched.Place{X: x[i], Y: y[i]}
		}
		return nil
	})
	if err != nil {
		return err
	}
	m.indexed = sync.OnceValue(func() error {
		m.searches = true
		return m.index(pool)
	})
	if m.searching = m.searches && m.phase.Reach > 0; m.searching {
		return m.indexed()
	}
	return nil
}

func (m *Manager) index(pool sched.Pool) error {
	entries, err := m.entries.List(pool, len(m.began), rowsPerPiece, func(p sched.Piece, entries []space.Entry) []space.Entry {
		for row := p.Low; row < p.High; row++ {
			if !m.phase.Overlooks.Has(m.table.Stage.V[row]) {
				entries = append(entries, space.Entry{X: m.began[row].X, Y: m.began[row].Y, Row: int32(row)})
			}
		}
		return entries
	})
	if err != nil {
		return err
	}
	return m.indexer.Build(pool, &m.nearby, space.LatticeFor(m.table.Plot, max(m.phase.Reach, 1), len(entries)), entries)
}

func (m *Manager) place(row int) (x, y float64) {
	return float64(m.began[row].X), float64(m.began[row].Y)
}
