package animal

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"alma/engine"
	"alma/engine/memory"
	"alma/engine/random"
	"alma/engine/sched"
)

// maxRounds is far above the few state changes that an animal makes in a step.
const maxRounds = 1000

const rowsPerPiece = 1 << 12

// The bits of an agent's progress through a step.
const (
	finished uint8 = 1 << iota
	asleep
	// killed repeats the death of one that is still in its list, which spares each turn a column.
	// It is no part of the state.
	killed
)

// sweeper is scratch space, which does not outlive a step.
type sweeper struct {
	agents      []Agent // one for each worker
	now, sweeps uint64
	key         random.Key
	phase       Phase
	// A sweep passes over the rows from newest on, and those whose progress has a bit of spared.
	newest int32
	spared uint8
	// excused is set if somebody was done before Step began.
	excused bool
	// unfinished has a bit for each stage in which somebody may need another call of Step.
	unfinished                  uint32
	requests, errands, unsorted []request
	ranks                       []int32
	sifted                      sched.Lister[int32]
	// work holds methods as values, which would otherwise be allocated anew in each of millions of
	// small steps. Swept and ranked are what they work on.
	work     struct{ review, closeUp, takeBlocks, rankRows func(sched.Piece) error }
	swept    []uint64
	ranked   []int32
	sortKeys []uint64
}

func (m *Manager) beginStep(t *engine.Tick) error {
	return m.once(t, func(stage *LifeStage) Phase { return stage.BeginStep })
}

func (m *Manager) endStep(t *engine.Tick) error {
	return m.once(t, func(stage *LifeStage) Phase { return stage.EndStep })
}

// once gives one call to each agent that was there when the phase began.
func (m *Manager) once(t *engine.Tick, pick func(*LifeStage) Phase) error {
	m.newest, m.spared = int32(m.table.Len()), asleep|killed
	for stage, list := range m.lists {
		if phase := pick(&m.model.Stages[stage]); phase.Act != nil && len(list) > 0 {
			if err := m.sweep(t, stage, phase, list); err != nil {
				return err
			}
		}
	}
	return m.relist(t.Pool)
}

func (m *Manager) step(t *engine.Tick) error {
	m.newest, m.spared, m.unfinished = math.MaxInt32, asleep|finished|killed, 1<<len(m.lists)-1
	m.excused = bytes.IndexByte(m.progress.V, finished) >= 0 || bytes.IndexByte(m.progress.V, finished|killed) >= 0
	for round := 0; m.unfinished != 0; round++ {
		for stage := range m.lists {
			due := m.unfinished>>stage&1 == 1
			if m.unfinished &^= 1 << stage; !due {
				continue
			}
			if err := m.stepStage(t, stage, round); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Manager) stepStage(t *engine.Tick, stage, round int) (err error) {
	phase, turns := m.model.Stages[stage].Step, m.lists[stage]
	if phase.Act == nil {
		return nil
	}
	if phase.Access != Own && (round > 0 || m.excused) || round >= maxRounds {
		turns, err = m.unfinishedOf(t.Pool, turns)
	}
	switch {
	case err != nil || len(turns) == 0:
		return err
	case round >= maxRounds:
		return fmt.Errorf("%s has not finished its Step after %d calls; it never says that it is done, or is always woken",
			m.table.Describe(int(turns[0])), maxRounds)
	}
	if err := m.sweep(t, stage, phase, turns); err != nil {
		return err
	}
	return m.relist(t.Pool)
}

// unfinishedOf returns the rows of a list that need a call of Step.
func (m *Manager) unfinishedOf(pool sched.Pool, list []int32) ([]int32, error) {
	return m.sifted.List(pool, len(list), rowsPerPiece, func(p sched.Piece, rows []int32) []int32 {
		count, progress := len(rows), m.progress.V
		rows = slices.Grow(rows, p.High-p.Low)[:count+p.High-p.Low]
		for _, row := range list[p.Low:p.High] {
			rows[count] = row
			count += int((uint32(progress[row]) - 1) >> 31)
		}
		return rows[:count]
	})
}

// sweep gives one call to each agent of a list, then carries out what they asked for.
func (m *Manager) sweep(t *engine.Tick, stage int, phase Phase, turns []int32) (err error) {
	m.sweeps++
	m.phase, m.key = phase, t.Random.With(m.sweeps)
	if phase.Access != Own {
		if err := m.notePlaces(t.Pool); err != nil {
			return err
		}
	}
	switch phase.Access {
	case Own:
		err = m.sweepByRow(t.Pool, stage)
	case Guarded:
		err = m.guard.Run(t.Pool, sched.Sweep{Rows: turns, Places: m.began, Reach: phase.Reach, Take: m.takeScattered})
	case Shared:
		err = sched.InOrder(t.Pool, turns, m.takeScattered)
	}
	if err != nil {
		return err
	}
	return m.answer(t.Pool, stage)
}

// sweepByRow is for phases whose order cannot matter. It reads the columns in sequence, and keeps
// threads off each other's cache lines.
func (m *Manager) sweepByRow(pool sched.Pool, stage int) error {
	const fewestAgents = 32
	listed := m.listed[stage]
	m.swept = listed
	return pool.Each(len(listed), max(min(len(listed)/(16*pool.Threads()), 64), 1+fewestAgents*len(listed)/len(m.lists[stage])), m.work.takeBlocks)
}

func (m *Manager) takeBlocks(p sched.Piece) error {
	rows, last := m.agents[p.Worker].batch[:0], len(m.swept)-1
	for i := last - p.Low; i > last-p.High; i-- {
		for word := m.swept[i]; word != 0; {
			top := bits.Len64(word) - 1
			rows, word = append(rows, int32(i*blockRows+top)), word&^(1<<top)
		}
		if len(rows) >= blockRows {
			if err := m.take(p.Worker, rows); err != nil {
				return err
			}
			rows = rows[:0]
		}
	}
	return m.take(p.Worker, rows)
}

// takeScattered is take for rows that lie far apart. It asks for the memory of each handful while
// the one before acts.
func (m *Manager) takeScattered(worker int, rows []int32) error {
	t := m.table
	const fitsCache, handful = 1 << 17, 16
	if t.Len() < fitsCache {
		return m.take(worker, rows)
	}
	for low := -handful; low < len(rows); low += handful {
		if next := rows[min(low+handful, len(rows)):min(low+2*handful, len(rows))]; len(next) > 0 {
			if m.searching {
				memory.Prefetch(m.began, next)
			} else {
				memory.Prefetch(t.X.V, next)
				memory.Prefetch(t.Y.V, next)
			}
			memory.Prefetch(t.ID.V, next)
			memory.Prefetch(m.progress.V, next)
		}
		if err := m.take(worker, rows[max(low, 0):min(low+handful, len(rows))]); err != nil {
			return err
		}
	}
	return nil
}

func (m *Manager) take(worker int, rows []int32) error {
	a := &m.agents[worker]
	for len(rows) > 0 && a.fault == nil {
		count := min(len(rows), len(a.streams))
		// Apart from the turns, whose branches would hold it up, keying goes several at a time.
		m.key.Streams(a.streams[:], m.table.ID.V, rows[:count])
		m.callEach(a, rows[:count])
		rows = rows[count:]
	}
	return a.takeFault()
}

// callEach is the innermost loop. Go keeps no register across a call, so it holds few values.
func (m *Manager) callEach(a *Agent, rows []int32) {
	progress := m.progress.V
	for i, row := range rows {
		if row >= m.newest || progress[row]&m.spared != 0 {
			continue
		}
		a.Row, a.Random = int(row), a.streams[uint(i)%uint(len(a.streams))]
		if m.phase.Act(a); a.fault != nil {
			return
		}
	}
	if m.spared&finished != 0 && !a.unfinished {
		a.unfinished = slices.ContainsFunc(rows, func(row int32) bool { return progress[row] == 0 })
	}
}

// answer settles the errands of a sweep and grants its requests, both in list order.
func (m *Manager) answer(pool sched.Pool, stage int) error {
	m.requests, m.errands = m.requests[:0], m.errands[:0]
	for i := range m.agents {
		a := &m.agents[i]
		if a.unfinished {
			m.unfinished |= 1 << stage
		}
		m.requests, m.errands = append(m.requests, a.requests...), append(m.errands, a.errands...)
		a.unfinished, a.requests, a.errands = false, a.requests[:0], a.errands[:0]
	}
	if len(m.requests)+len(m.errands) == 0 {
		return nil
	}
	inOrder := m.phase.Access == Shared || m.phase.Access == Guarded && pool.Threads() == 1
	if !inOrder && max(len(m.requests), len(m.errands)) > 1 {
		if err := m.rank(pool, m.lists[stage]); err != nil {
			return err
		}
		m.sortByRank(m.requests)
		m.sortByRank(m.errands)
	}
	if err := m.settle(); err != nil {
		return err
	}
	return m.grantRequests(pool)
}

func (m *Manager) rank(pool sched.Pool, list []int32) error {
	m.ranks, m.ranked = sched.Sized(m.ranks, m.table.Len()), list
	return pool.Each(len(list), rowsPerPiece, m.work.rankRows)
}

func (m *Manager) rankRows(p sched.Piece) error {
	for i := p.Low; i < p.High; i++ {
		m.ranks[m.ranked[i]] = int32(i)
	}
	return nil
}

// sortByRank keeps the order of each agent's own requests, which stand together.
func (m *Manager) sortByRank(requests []request) {
	m.sortKeys = m.sortKeys[:0]
	for i, r := range requests {
		m.sortKeys = append(m.sortKeys, uint64(m.ranks[r.by])<<32|uint64(i))
	}
	slices.Sort(m.sortKeys)
	m.unsorted = append(m.unsorted[:0], requests...)
	for i, key := range m.sortKeys {
		requests[i] = m.unsorted[uint32(key)]
	}
}
