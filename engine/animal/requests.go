package animal

import (
	"cmp"
	"slices"

	"alma/engine/pop"
)

type requestKind uint8

const (
	wake requestKind = iota
	bear
	become
)

// request is a change to the lists, or an errand, which waits for the end of the sweep.
type request struct {
	kind   requestKind
	stage  pop.Stage
	errand Errand
	// asked orders the requests of one turn.
	turn, asked, row int
	x, y             float64
}

// gather empties a queue of each worker into one, in order of turns.
func (m *Manager) gather(all []request, queue func(*Agent) *[]request) []request {
	all = all[:0]
	for i := range m.agents {
		own := queue(&m.agents[i])
		all, *own = append(all, *own...), (*own)[:0]
	}
	slices.SortFunc(all, func(a, b request) int { return cmp.Or(a.turn-b.turn, a.asked-b.asked) })
	return all
}

// settle runs the errands of a sweep. Their turns come after all of its own.
func (m *Manager) settle() error {
	m.errands = m.gather(m.errands, func(a *Agent) *[]request { return &a.errands })
	m.phase = Phase{}
	sweep := m.key.Named("errand")
	for i, r := range m.errands {
		if m.dead.V[r.row] {
			continue
		}
		m.key = sweep.With(uint64(r.errand.Kind))
		a := m.agent(0, pop.MaxIndividuals+i, r.row)
		if err := cmp.Or(m.model.Settle(a, r.errand), a.fault); err != nil {
			return err
		}
	}
	return nil
}

func (m *Manager) grantRequests() error {
	m.requests = m.gather(m.requests, func(a *Agent) *[]request { return &a.requests })
	for _, r := range m.requests {
		switch r.kind {
		case wake:
			m.done.V[r.row], m.wakes.V[r.row] = false, min(m.wakes.V[r.row], m.now+1)
		case become:
			m.Restage(r.row, r.stage)
		case bear:
			child, err := m.Add(r.stage, r.x, r.y)
			if err != nil {
				return err
			}
			if m.model.Born != nil {
				m.model.Born(child, r.row)
			}
		}
	}
	m.enlist()
	return nil
}
