package animal

import (
	"fmt"
	"slices"
	"sync"

	"alma/engine"
	"alma/engine/random"
	"alma/engine/sched"
	"alma/engine/space"
)

// maxRounds is far above the few state changes that an animal makes in a step.
const maxRounds = 1000

// sweeper is scratch space, which does not outlive a step.
type sweeper struct {
	agents            []Agent // one for each worker
	now, sweeps       uint64
	key               random.Key
	phase             Phase
	turns             []int32
	requests, errands []request
	scratch           []int32
	arrivals          [][]int32 // by stage
	// sorted holds each list by falling row, and ranks each row's place in its list. A list that
	// has changed has an empty one.
	sorted   [][]int32
	ranks    []int32
	bits     []uint64
	restaged bool
	places   []space.Entry
	nearby   space.Index
	indexed  func()
}

func (m *Manager) beginStep(t *engine.Tick) error {
	return m.once(t, func(stage *LifeStage) Phase { return stage.BeginStep })
}

func (m *Manager) endStep(t *engine.Tick) error {
	return m.once(t, func(stage *LifeStage) Phase { return stage.EndStep })
}

// once gives one call to each agent that was there when the phase began.
func (m *Manager) once(t *engine.Tick, pick func(*LifeStage) Phase) error {
	present := int32(m.table.Len())
	for stage := range m.model.Stages {
		phase := pick(&m.model.Stages[stage])
		if phase.Act == nil {
			continue
		}
		m.turns = m.turns[:0]
		for _, row := range m.calling(stage, phase) {
			if row < present && m.acts(row) {
				m.turns = append(m.turns, row)
			}
		}
		if err := m.sweep(t, phase); err != nil {
			return err
		}
	}
	m.relist()
	return nil
}

func (m *Manager) step(t *engine.Tick) error {
	for round := 0; ; round++ {
		settled := true
		for stage := range m.model.Stages {
			phase := m.model.Stages[stage].Step
			if phase.Act == nil || !m.lineUpUnfinished(m.calling(stage, phase)) {
				continue
			}
			if round == maxRounds {
				return fmt.Errorf("%s has not finished its Step after %d calls; it never says that it is done, or is always woken",
					m.table.Describe(int(m.turns[0])), maxRounds)
			}
			settled = false
			if err := m.sweep(t, phase); err != nil {
				return err
			}
			m.relist()
		}
		if settled {
			return nil
		}
	}
}

func (m *Manager) lineUpUnfinished(rows []int32) bool {
	done, turns := m.done.V, m.turns[:0]
	for _, row := range rows {
		if !done[row] && m.acts(row) {
			turns = append(turns, row)
		}
	}
	m.turns = turns
	return len(turns) > 0
}

// sweep gives each agent in m.turns one call, then carries out what they asked for.
func (m *Manager) sweep(t *engine.Tick, phase Phase) (err error) {
	m.sweeps++
	m.phase, m.key = phase, t.Random.With(m.sweeps)
	switch phase.Access {
	case Own:
		err = sched.InAnyOrder(t.Pool, len(m.turns), m.takeTurn)
	case Guarded:
		m.notePlaces()
		err = m.guard.Run(t.Pool, len(m.turns), func(turn int) space.Patch { return m.claim(int(m.turns[turn])) }, m.takeTurn)
	case Shared:
		m.notePlaces()
		err = sched.InOrder(t.Pool, len(m.turns), m.takeTurn)
	}
	if err != nil {
		return err
	}
	if err := m.settle(); err != nil {
		return err
	}
	return m.grantRequests()
}

func (m *Manager) takeTurn(worker, turn int) error {
	row := int(m.turns[turn])
	if m.dead.V[row] {
		return nil
	}
	if m.phase.Access == Own {
		turn = int(m.ranks[row])
	}
	a := m.agent(worker, turn, row)
	m.phase.Act(a)
	return a.fault
}

func (m *Manager) agent(worker, turn, row int) *Agent {
	a := &m.agents[worker]
	a.manager, a.Row, a.turn, a.Random = m, row, turn, m.key.Stream(m.table.ID.V[row])
	return a
}

// notePlaces fixes where everyone stands as the sweep begins. Guards and searches use these
// places, so an agent that moves stays under the guard that it started in.
func (m *Manager) notePlaces() {
	n := m.table.Len()
	m.places = slices.Grow(m.places[:0], n)[:n]
	x, y := m.table.X.V, m.table.Y.V
	for row := range m.places {
		m.places[row] = space.Entry{X: x[row], Y: y[row], Row: int32(row)}
	}
	m.indexed = sync.OnceFunc(func() { m.nearby.Build(m.table.Plot, max(m.phase.Reach, 1), m.places) })
}

func (m *Manager) place(row int) (x, y float64) {
	return float64(m.places[row].X), float64(m.places[row].Y)
}

func (m *Manager) claim(row int) space.Patch {
	x, y := m.place(row)
	return m.guard.Patch(space.Around(x, y, m.phase.Reach))
}
