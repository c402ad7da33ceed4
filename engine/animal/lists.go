package animal

import (
	"math/bits"
	"slices"

	"alma/engine/state"
)

// The rows of the dead are removed once they are one in this many, because that moves every column.
const deadAtMostOneIn = 32

func (m *Manager) acts(row int32) bool { return !m.dead.V[row] && m.wakes.V[row] == 0 }

// muster begins a step with lists of those that are alive and awake.
func (m *Manager) muster() {
	for stage, list := range m.lists {
		kept := list[:0]
		for _, row := range list {
			if m.acts(row) {
				kept = append(kept, row)
			}
		}
		m.lists[stage] = kept
	}
	dead, gone := m.dead.V, 0
	for row, wakes := range m.wakes.V {
		if dead[row] {
			gone++
		} else if wakes-1 < m.now { // 0 wraps round, so it is never due
			m.wakes.V[row] = 0
			m.arrive(int32(row))
		}
	}
	m.admit()
	if gone*deadAtMostOneIn > len(dead) {
		m.dropDead()
	}
}

func (m *Manager) dropDead() {
	dead := m.dead.V
	moved, next := slices.Grow(m.scratch[:0], len(dead))[:len(dead)], int32(0)
	for row := range dead {
		if moved[row] = -1; !dead[row] {
			moved[row] = next
			next++
		}
	}
	for _, list := range m.lists {
		for i, row := range list {
			list[i] = moved[row]
		}
	}
	m.table.Remove(func(row int) bool { return dead[row] })
	m.listed, m.scratch = int64(m.table.Len()), moved
	if m.model.Renumber != nil {
		m.model.Renumber(moved)
	}
}

// enlist puts newborns at the front of their lists, the newest first, as ALMaSS does.
func (m *Manager) enlist() {
	for row := int64(m.table.Len()) - 1; row >= m.listed; row-- {
		m.arrive(int32(row))
	}
	m.listed = int64(m.table.Len())
	m.admit()
}

// relist moves the agents that changed stage to the front of their new lists.
func (m *Manager) relist() {
	if !m.restaged {
		return
	}
	m.restaged = false
	for stage, list := range m.lists {
		m.lists[stage] = slices.DeleteFunc(list, func(row int32) bool {
			changed := int(m.table.Stage.V[row]) != stage
			if changed {
				m.arrive(row)
				m.changed(stage)
			}
			return changed
		})
	}
	m.admit()
}

// arrive queues an agent for the list of its stage, and admit puts the queues at the fronts.
func (m *Manager) arrive(row int32) {
	queue := &m.arrivals[m.table.Stage.V[row]]
	*queue = append(*queue, row)
}

func (m *Manager) admit() {
	for stage, queue := range m.arrivals {
		if len(queue) > 0 {
			m.lists[stage], m.arrivals[stage] = slices.Insert(m.lists[stage], 0, queue...), queue[:0]
			m.changed(stage)
		}
	}
}

func (m *Manager) changed(stage int) { m.sorted[stage] = m.sorted[stage][:0] }

// calling returns a list in the order in which a phase calls it. Where that cannot matter it is
// the order of the rows, which reads the columns in sequence and keeps threads off each other's
// cache lines.
func (m *Manager) calling(stage int, phase Phase) []int32 {
	list, sorted := m.lists[stage], m.sorted[stage]
	if phase.Access != Own || len(list) == 0 {
		return list
	}
	if len(sorted) > 0 {
		return sorted
	}
	n := m.table.Len()
	m.ranks = append(m.ranks, make([]int32, max(0, n-len(m.ranks)))...)
	m.bits = append(m.bits[:0], make([]uint64, n/64+1)...)
	for rank, row := range list {
		m.ranks[row] = int32(rank)
		m.bits[row>>6] |= 1 << (row & 63)
	}
	for i, word := range m.bits {
		for ; word != 0; word &= word - 1 {
			sorted = append(sorted, int32(i<<6+bits.TrailingZeros64(word)))
		}
	}
	slices.Reverse(sorted)
	m.sorted[stage] = sorted
	return sorted
}

type keptLists Manager

func (k *keptLists) Walk(c *state.Codec) {
	state.Value(c, &k.listed)
	for stage := range k.lists {
		state.Slice(c, &k.lists[stage])
	}
}
