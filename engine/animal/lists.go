package animal

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"alma/engine"
	"alma/engine/sched"
	"alma/engine/state"
)

// The rows of the dead are removed once they are one in this many, because that moves every column.
const deadAtMostOneIn = 8

// roster says who is in which list. All but the lists themselves follows from the table.
type roster struct {
	// lists holds, for each stage, the rows in execution order, and listed the same rows as bits.
	lists  [][]int32
	listed [][]uint64
	// enlisted is the number of rows that have been offered to the lists.
	enlisted int64
	blocks   []block
	// maySleep is set once any row may have a step at which it wakes.
	maySleep atomic.Bool
	// arrivals holds, by stage, the rows that are about to join its list.
	arrivals [][]int32
	// deserted has a bit for each list that holds an agent who has changed stage.
	deserted uint32

	spare   []int32
	staying []int
	classes sched.Classes
}

// muster begins a step with lists of those that are alive and awake.
func (m *Manager) muster(pool sched.Pool) error {
	m.fitBlocks()
	m.enlist()
	if err := m.relist(pool); err != nil {
		return err
	}
	if !slices.ContainsFunc(m.blocks, func(b block) bool { return b.due <= m.now }) {
		return nil
	}
	if err := pool.Each(len(m.blocks), 2*rowsPerPiece/blockRows, m.work.review); err != nil {
		return err
	}
	dead := 0
	for i := range m.blocks {
		b := &m.blocks[i]
		for dead += b.dead; b.woken != 0; b.woken &= b.woken - 1 {
			m.arrive(int32(i*blockRows + bits.TrailingZeros64(b.woken)))
		}
	}
	if err := m.strikeOff(pool); err != nil {
		return err
	}
	m.admit()
	if dead*deadAtMostOneIn > m.table.Len() {
		return m.dropDead(pool)
	}
	return nil
}

// strikeOff takes from the lists those whose bits have gone.
func (m *Manager) strikeOff(pool sched.Pool) error {
	for stage, listed := range m.listed {
		count := 0
		for _, word := range listed {
			count += bits.OnesCount64(word)
		}
		list := m.lists[stage]
		if count == len(list)+len(m.arrivals[stage]) {
			continue
		}
		for _, row := range m.arrivals[stage] {
			listed[row/blockRows] &^= 1 << (row & 63) // one that slept for a single step is in the list still
		}
		m.swept, m.ranked, m.staying = listed, list, sched.Sized(m.staying, sched.Pieces(len(list), rowsPerPiece))
		if err := pool.Each(len(list), rowsPerPiece, m.work.closeUp); err != nil {
			return err
		}
		kept := list[:0]
		for piece, count := range m.staying {
			kept = append(kept, list[piece*rowsPerPiece:][:count]...)
		}
		m.lists[stage] = kept
	}
	return nil
}

// closeUp moves the rows of a piece whose bits are set to its front.
func (m *Manager) closeUp(p sched.Piece) error {
	rows, listed, count := m.ranked[p.Low:p.High], m.swept, 0
	for _, row := range rows {
		rows[count] = row
		count += int(listed[uint32(row)/blockRows] >> (row & 63) & 1)
	}
	m.staying[p.Number] = count
	return nil
}

func (m *Manager) dropDead(pool sched.Pool) error {
	dead := m.dead.V
	moved, next := sched.Sized(m.ranks, len(dead)), int32(0)
	for row := range dead {
		if moved[row] = -1; dead[row] == 0 {
			moved[row] = next
			next++
		}
	}
	m.ranks = moved
	for _, list := range m.lists {
		err := pool.Each(len(list), rowsPerPiece, func(p sched.Piece) error {
			for i := p.Low; i < p.High; i++ {
				list[i] = moved[list[i]]
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if err := m.table.RemoveOn(pool, func(row int) bool { return dead[row] != 0 }); err != nil {
		return err
	}
	if m.enlisted = int64(m.table.Len()); m.model.Renumber != nil {
		m.model.Renumber(moved)
	}
	m.forgetBlocks()
	m.fitBlocks()
	return pool.Each(len(m.blocks), 2*rowsPerPiece/blockRows, m.work.review)
}

// reorder applies the species' order to each list.
func (m *Manager) reorder(t *engine.Tick) error {
	const worthPiles = 1 << 17
	for stage, list := range m.lists {
		if len(list) < 2 {
			continue
		}
		key := t.Random.Named("order")
		if m.Order != sched.Shuffled || len(list) < worthPiles {
			draws := key.Stream(uint64(stage))
			m.Order.Apply(list, m.table.X.V, m.table.Y.V, &draws)
			continue
		}
		m.spare = sched.Sized(m.spare, len(list))
		if err := sched.Shuffle(t.Pool, &m.classes, list, m.spare, key.With(uint64(stage))); err != nil {
			return err
		}
	}
	return nil
}

// enlist puts newborns at the front of their lists, the newest first, as ALMaSS does.
func (m *Manager) enlist() {
	if int(m.enlisted) == m.table.Len() {
		return
	}
	m.fitBlocks()
	for row := m.table.Len() - 1; row >= int(m.enlisted); row-- {
		if m.Alive(row) && m.wakes.V[row] == 0 {
			m.arrive(int32(row))
		} else {
			m.stir(row)
		}
	}
	m.enlisted = int64(m.table.Len())
	m.admit()
}

// relist moves the agents that changed stage to the front of their new lists.
func (m *Manager) relist(pool sched.Pool) error {
	if m.deserted == 0 {
		return nil
	}
	for stage, list := range m.lists {
		if m.deserted>>stage&1 == 0 {
			continue
		}
		m.spare = sched.Sized(m.spare, len(list))
		err := sched.Group(pool, &m.classes, m.spare, list, len(m.lists), func(low int, of []uint8) {
			for i := range of {
				of[i] = m.table.Stage.V[list[low+i]]
			}
		})
		if err != nil {
			return err
		}
		for to := range m.lists {
			low, high := m.classes.Range(to)
			if to == stage {
				m.lists[stage] = append(list[:0], m.spare[low:high]...)
				continue
			}
			for _, row := range m.spare[low:high] {
				m.listed[stage][row/blockRows] &^= 1 << (row & 63)
				m.arrive(row)
			}
		}
	}
	m.deserted = 0
	m.admit()
	return nil
}

// arrive queues an agent for the list of its stage, and admit puts the queues at the fronts.
func (m *Manager) arrive(row int32) {
	queue := &m.arrivals[m.table.Stage.V[row]]
	*queue = append(*queue, row)
}

func (m *Manager) admit() {
	for stage, queue := range m.arrivals {
		for _, row := range queue {
			m.listed[stage][row/blockRows] |= 1 << (row & 63)
		}
		if len(queue) > 0 {
			m.lists[stage], m.arrivals[stage] = slices.Insert(m.lists[stage], 0, queue...), queue[:0]
			m.unfinished |= 1 << stage
		}
	}
}

type keptLists Manager

func (k *keptLists) Walk(c *state.Codec) {
	// The table is walked after the lists.
	for row := range k.progress.V {
		k.progress.V[row] &^= killed
	}
	state.Value(c, &k.enlisted)
	for stage := range k.lists {
		state.Slice(c, &k.lists[stage])
	}
	if c.Restoring() {
		(*Manager)(k).forgetBlocks()
		k.maySleep.Store(true)
		k.deserted = 1<<len(k.lists) - 1
	}
}
