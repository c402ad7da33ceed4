package animal

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sync/atomic"

	"alma/engine/sched"
)

// blockRows is the number of rows in a block, which has one word in each set of bits.
const blockRows = 64

// block lets a muster pass over rows in which nothing has happened.
type block struct {
	// due is the step at which somebody wakes, or 0 if somebody has died or fallen asleep.
	due uint64
	// woken has a bit for each row that the muster has just woken.
	woken uint64
	dead  int
}

// stir makes the next muster look at a row. Any thread may call it.
func (m *Manager) stir(row int) {
	if b := row / blockRows; b < len(m.blocks) && atomic.LoadUint64(&m.blocks[b].due) != 0 {
		atomic.StoreUint64(&m.blocks[b].due, 0)
	}
}

// fitBlocks follows the table's length. The blocks that it adds are due.
func (m *Manager) fitBlocks() {
	added := sched.Pieces(m.table.Len(), blockRows) - len(m.blocks)
	m.blocks = append(m.blocks, make([]block, added)...)
	for stage := range m.listed {
		m.listed[stage] = append(m.listed[stage], make([]uint64, added)...)
	}
}

func (m *Manager) forgetBlocks() {
	m.blocks = m.blocks[:0]
	for stage := range m.listed {
		m.listed[stage] = m.listed[stage][:0]
	}
}

// review works out the bits of the blocks that are due, and wakes their sleepers.
func (m *Manager) review(p sched.Piece) error {
	for i := p.Low; i < p.High; i++ {
		if m.blocks[i].due > m.now {
			continue
		}
		low, high := i*blockRows, min((i+1)*blockRows, m.table.Len())
		wakes, dead := m.wakes.V[low:high], rowsWith(m.dead.V[low:high], deadMark)
		slept, sleeps, wait := uint64(0), uint64(0), uint64(math.MaxInt64)
		if m.maySleep.Load() {
			slept, sleeps, wait = surveySleep(wakes, m.now)
		}
		awake := ^(dead | sleeps) & (1<<len(wakes) - 1)
		m.blocks[i] = block{due: m.now + 1 + wait, woken: slept & awake, dead: bits.OnesCount64(dead)}
		for woken := slept & awake; woken != 0; woken &= woken - 1 {
			wakes[bits.TrailingZeros64(woken)] = 0
		}
		// Those that lie together are mostly of one or two stages.
		stages := m.table.Stage.V[low:high]
		for stage := range m.listed {
			m.listed[stage][i] = 0
		}
		for awake != 0 {
			stage := stages[bits.TrailingZeros64(awake)]
			m.listed[stage][i] = awake & rowsWith(stages, stage)
			awake &^= m.listed[stage][i]
		}
	}
	return nil
}

// rowsWith returns a bit for each of a block's rows that holds a value. It takes eight at a time.
func rowsWith(values []uint8, value uint8) (rows uint64) {
	const ones, lowBits, gatherer = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	i := 0
	for ; i+8 <= len(values); i += 8 {
		differing := binary.LittleEndian.Uint64(values[i:]) ^ ones*uint64(value)
		equal := ^((differing&lowBits + lowBits) | differing | lowBits) // the top bit of each byte that is 0
		rows |= equal * gatherer >> 56 << (i & 63)
	}
	for ; i < len(values); i++ {
		if values[i] == value {
			rows |= 1 << i
		}
	}
	return rows
}

// surveySleep returns bits for the rows that have been asleep and that stay so, and the steps that
// pass before the first of those wakes. It has no branch, as they are mixed at random with the others.
func surveySleep(wakes []uint64, now uint64) (slept, sleeps, wait uint64) {
	wait = math.MaxInt64
	for j := len(wakes) - 1; j >= 0; j-- {
		step := wakes[j]
		slept, sleeps, wait = slept<<1|-step>>63, sleeps<<1|(now-step)>>63, min(wait, step-now-1)
	}
	return slept, sleeps, wait
}
