package animal

import (
	"fmt"
	"unsafe"

	"alma/engine/memory"
	"alma/engine/pop"
	"alma/engine/random"
	"alma/engine/space"
)

// Agent is the individual whose turn it is. It is valid only during the call.
type Agent struct {
	Row int
	// Random is keyed by the agent's id and the sweep, so it is new on each call.
	Random random.Stream

	manager           *Manager
	worker            int
	requests, errands []request
	fault             error
	unfinished        bool
	batch             [2 * blockRows]int32
	streams           [2 * blockRows]random.Stream
	_                 [64]byte // keeps two workers' agents off one cache line
}

// Position returns where the agent stands.
func (a *Agent) Position() (x, y float64) {
	return a.manager.table.X.At(a.Row), a.manager.table.Y.At(a.Row)
}

// MoveTo moves the agent. It refuses a point off a bounded plot.
func (a *Agent) MoveTo(x, y float64) bool { return a.manager.table.MoveTo(a.Row, x, y) }

// Done ends the agent's Step, unless another wakes it.
func (a *Agent) Done() { a.manager.progress.V[a.Row] |= finished }

// Die ends the agent's life. It is called no more, and leaves the lists before the next step.
func (a *Agent) Die() { a.manager.Kill(a.Row) }

// Kill kills another agent, whose guard this one must hold. It reports false if that one is
// dead already.
func (a *Agent) Kill(victim int) bool {
	m := a.manager
	if m.phase.Access == Own || !a.Holds(m.place(victim)) {
		a.fail("kill an agent whose guard it does not hold")
		return false
	}
	alive := m.Alive(victim)
	m.Kill(victim)
	return alive
}

// Holds reports whether the agent may touch what lies at a point.
func (a *Agent) Holds(x, y float64) bool {
	m := a.manager
	return m.phase.Access == Shared || m.phase.Access == Guarded &&
		m.guard.Holds(m.guard.Claim(m.began[a.Row], m.phase.Reach), m.guard.CellAt(x, y))
}

// Near visits the other living agents that began the sweep within a radius of where this one did.
func (a *Agent) Near(radius float64, visit func(row int)) {
	m := a.manager
	if m.phase.Access == Own || m.phase.Access == Guarded && radius > m.phase.Reach {
		a.fail("search beyond the reach of its phase")
		return
	}
	if err := m.indexed(); err != nil {
		a.fault = err
		return
	}
	x, y := m.place(a.Row)
	m.nearby.Search(space.Query{X: x, Y: y, Radius: radius}, func(row int, _, _ float64) {
		if row != a.Row && m.Alive(row) {
			visit(row)
		}
	})
}

// Sleep takes the agent off its list, where it costs nothing, until the given number of steps
// after this one. It still counts, and it comes back at the front of the list.
func (a *Agent) Sleep(steps int) {
	m := a.manager
	m.wakes.V[a.Row] = m.now + uint64(max(steps, 1))
	m.progress.V[a.Row] |= asleep
	if !m.maySleep.Load() {
		m.maySleep.Store(true)
	}
	m.stir(a.Row)
}

// Errand is something that an agent cannot do by itself. Its numbers mean what the model says.
type Errand struct{ Kind, Detail int32 }

// Defer leaves an errand to the model's Settle, which must not defer again. A phase in which few
// agents touch others can so run on all threads, however far those others are.
func (a *Agent) Defer(errand Errand) {
	a.errands = append(a.errands, request{errand: errand, by: int32(a.Row)})
}

// Wake brings another agent, however far away, back into Step after this sweep. A sleeper comes
// back in the next step.
func (a *Agent) Wake(other int) { a.ask(request{kind: wake, other: int32(other)}) }

// Bear adds an agent where this one stands, after this sweep.
func (a *Agent) Bear(stage pop.Stage) {
	a.ask(request{kind: bear, stage: stage, x: a.manager.table.X.V[a.Row], y: a.manager.table.Y.V[a.Row]})
}

// Become moves the agent to another life stage after this sweep. It keeps its id.
func (a *Agent) Become(stage pop.Stage) { a.ask(request{kind: become, stage: stage}) }

func (a *Agent) ask(r request) {
	r.by = int32(a.Row)
	if len(a.requests) == cap(a.requests) && a.fault == nil {
		// The list grows by a quarter, and the manager copies it.
		a.fault = memory.Require(5 * int64(len(a.requests)) * int64(unsafe.Sizeof(r)) / 2)
	}
	if a.fault == nil {
		a.requests = append(a.requests, r)
	}
}

func (a *Agent) takeFault() (fault error) {
	fault, a.fault = a.fault, nil
	return fault
}

func (a *Agent) fail(deed string) {
	a.fault = fmt.Errorf("%s tried to %s", a.manager.table.Describe(a.Row), deed)
}
