package animal

import (
	"cmp"

	"alma/engine/pop"
	"alma/engine/sched"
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
	// by is the row of the agent that asked, and other the one that it wakes.
	by, other int32
	x, y      float32
}

// settle runs the errands of a sweep. What they ask for comes after all of the sweep's own requests.
func (m *Manager) settle() error {
	if len(m.errands) == 0 {
		return nil
	}
	m.phase = Phase{}
	a, sweep := &m.agents[0], m.key.Named("errand")
	for _, r := range m.errands {
		if a.Row = int(r.by); !m.Alive(a.Row) {
			continue
		}
		a.Random = sweep.With(uint64(r.errand.Kind)).Stream(m.table.ID.V[a.Row])
		if err := cmp.Or(m.model.Settle(a, r.errand), a.takeFault()); err != nil {
			return err
		}
	}
	m.requests, a.requests = append(m.requests, a.requests...), a.requests[:0]
	return nil
}

func (m *Manager) grantRequests(pool sched.Pool) error {
	births := 0
	for _, r := range m.requests {
		if r.kind == bear {
			births++
		}
	}
	child, err := m.table.Len(), error(nil)
	if births > 0 {
		if child, err = m.table.AppendOn(pool, births); err != nil {
			return err
		}
	}
	for _, r := range m.requests {
		switch r.kind {
		case wake:
			m.progress.V[r.other] &^= finished
			m.unfinished |= 1 << m.table.Stage.V[r.other]
			m.Rouse(int(r.other))
		case become:
			m.Restage(int(r.by), r.stage)
		case bear:
			m.table.Stage.V[child], m.table.X.V[child], m.table.Y.V[child] = r.stage, r.x, r.y
			if m.model.Born != nil {
				m.model.Born(child, int(r.by))
			}
			child++
		}
	}
	m.enlist()
	return nil
}
