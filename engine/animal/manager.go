// Package animal is the population manager, after Topping and Duan (2024). A species is a
// behavior that embeds Manager and describes its life stages.
package animal

import (
	"slices"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/sched"
)

// Family is the catalogue's family of animal species.
const Family engine.Family = "animals"

// Access says what an agent may touch in a phase, which decides how the phase is run. Each gives
// the result of acting one by one in list order.
type Access uint8

const (
	// Own lets an agent change only itself, and read nothing that others change in the phase.
	Own Access = iota
	// Guarded also gives it the guard cells within Reach, and the agents who began the sweep there.
	Guarded
	// Shared gives it everything, such as a resource with no place. The phase runs on one thread.
	Shared
)

// Phase is what the agents of a stage do in BeginStep, Step or EndStep.
type Phase struct {
	// Act may be nil.
	Act    func(a *Agent)
	Access Access
	// Reach is in metres. At 0 a guarded agent holds only the cell that it stands in.
	Reach float64
	// Overlooks holds the stages that Agent.Near passes over, which then cost its searches nothing.
	Overlooks pop.Stages
}

// LifeStage is the behavior of one list of agents. Step is called again until the agent is Done,
// and not at all for one that was Done in BeginStep.
type LifeStage struct {
	Name                     string
	BeginStep, Step, EndStep Phase
}

// Model describes a species. Every hook may be nil, and runs on one thread.
type Model struct {
	Stages []LifeStage
	// Every is the length of a step, such as a day or ten minutes.
	Every clock.Span
	// The Do hooks stand before, between and after the three phases.
	DoFirst, DoBefore, DoAfter, DoLast func(t *engine.Tick) error
	// Born sets the members of a child that Agent.Bear made.
	Born func(child, parent int)
	// Settle runs what agents left to it with Agent.Defer: after their sweep, one at a time in list
	// order. Like a hook it may touch everything, and kills with Manager.Kill.
	Settle func(a *Agent, errand Errand) error
	// Renumber is for a model that keeps rows. It is given each row's new number, or -1 for the dead.
	Renumber func(moved []int32)
	// Measure appends the model's own metrics.
	Measure func(samples []engine.Sample) []engine.Sample
	// Marks replaces the map's dot for each agent, and Legend names what its marks stand for.
	Marks  func() []engine.Mark
	Legend []engine.Key
	// Guards is for a model with a Guarded phase.
	Guards *Guards
}

// Guards holds the parameters of a species that uses the guard map.
type Guards struct {
	GuardCell float64 `doc:"Side of a cell of the guard map, which settles who gets a contested place first" unit:"m" above:"0" default:"100"`
}

// Manager schedules the agents of one species. Its exported fields are parameters of each.
type Manager struct {
	Order sched.Order `doc:"How each list of agents is reordered before a step"`

	model Model
	table *pop.Table
	guard *sched.Guard
	// dead holds deadMark or 0.
	dead, progress *column.Of[uint8]
	// wakes is the step at which a sleeper rejoins its list, and 0 for the others.
	wakes *column.Of[uint64]

	roster
	sweeper
	numbering
	places
}

// deadMark is above every stage, so that a census can lay one column over the other.
const deadMark = 0x80

// Manage sets the manager up. A species calls it from its own Setup, then registers its members.
func (m *Manager) Manage(s *engine.Setup, model Model) {
	names := make([]string, len(model.Stages))
	for i, stage := range model.Stages {
		names[i] = stage.Name
	}
	m.model, m.lists, m.arrivals = model, make([][]int32, len(names)), make([][]int32, len(names))
	m.listed, m.summer = make([][]uint64, len(names)), s.Summer()
	m.table = pop.NewTable(s.Plot, []string{s.ID}, names)
	m.dead = column.Builtin[uint8](&m.table.Set, "dead")
	m.progress = column.Builtin[uint8](&m.table.Set, "done")
	m.wakes = column.Builtin[uint64](&m.table.Set, "wakes")
	m.work.review, m.work.closeUp, m.work.takeBlocks, m.work.rankRows = m.review, m.closeUp, m.takeBlocks, m.rankRows
	m.agents = make([]Agent, s.Threads())
	for worker := range m.agents {
		m.agents[worker].manager, m.agents[worker].worker = m, worker
	}

	if model.Guards != nil {
		var err error
		if m.guard, err = sched.NewGuard(s.Plot, model.Guards.GuardCell); err != nil {
			s.Note(param.Problemf("guard_cell", "%v", err))
		}
	}
	s.Every(model.Every)
	s.AddPopulation(m)
	s.Keep("lists", (*keptLists)(m))
}

// Member registers a member of the given stages.
func Member[T column.Value](s *engine.Setup, m *Manager, name string, stages ...pop.Stage) *column.Of[T] {
	values, err := pop.Register[T](m.table, name, pop.Scope{pop.Only(stages...)})
	s.Note(err)
	return values
}

// Worded is Member for codes, which tables show as the text that a function gives them.
func Worded[T column.Value](s *engine.Setup, m *Manager, name string, text func(T) string, stages ...pop.Stage) *column.Of[T] {
	values := Member[T](s, m, name, stages...)
	if values != nil {
		m.table.Member(name).Column = worded[T]{values, text}
	}
	return values
}

type worded[T column.Value] struct {
	*column.Of[T]
	text func(T) string
}

func (worded[T]) Worded() bool { return true }

func (w worded[T]) Text(row int) string { return w.text(w.V[row]) }

// List returns the rows of a stage in execution order. Those that died or fell asleep are in it
// until the step ends.
func (m *Manager) List(stage pop.Stage) []int32 { return m.lists[stage] }

// Alive reports whether an agent lives.
func (m *Manager) Alive(row int) bool { return m.dead.V[row] == 0 }

// Kill is for hooks; in a phase, agents kill.
func (m *Manager) Kill(row int) {
	m.dead.V[row] = deadMark
	m.progress.V[row] |= killed
	m.stir(row)
}

// Rouse is for hooks and other behaviors: a sleeper comes back in the species' next step.
func (m *Manager) Rouse(row int) {
	if m.wakes.V[row] != 0 {
		m.wakes.V[row] = 1
		m.stir(row)
	}
}

// Add is for hooks and Settle: it adds an agent at a point of the plot and returns its row.
func (m *Manager) Add(stage pop.Stage, x, y float64) (int, error) {
	row, err := m.table.Append(1)
	if err == nil {
		m.table.Stage.V[row] = stage
		m.table.MoveTo(row, x, y)
	}
	return row, err
}

// Restage is for Settle: it moves an agent to another life stage at once.
func (m *Manager) Restage(row int, stage pop.Stage) {
	m.deserted |= 1 << m.table.Stage.V[row]
	m.unfinished |= 1 << stage
	m.progress.V[row] &^= finished
	m.table.ChangeStage(row, stage)
}

// Scatter is for hooks: it adds agents at random places and returns the row of the first.
func (m *Manager) Scatter(t *engine.Tick, stage pop.Stage, count int) (int, error) {
	first, err := m.table.AppendOn(t.Pool, count)
	if err != nil {
		return 0, err
	}
	key := t.Random.Named("scatter")
	err = t.Pool.Each(count, rowsPerPiece, func(p sched.Piece) error {
		for row := first + p.Low; row < first+p.High; row++ {
			draws := key.Stream(m.table.ID.V[row])
			m.table.Stage.V[row] = stage
			m.table.MoveTo(row, draws.Float()*m.table.Plot.Width, draws.Float()*m.table.Plot.Height)
		}
		return nil
	})
	m.enlist()
	return first, err
}

// Run takes one step of the species.
func (m *Manager) Run(t *engine.Tick) error {
	m.now = uint64(t.Count)
	if err := m.muster(t.Pool); err != nil {
		return err
	}
	if slices.ContainsFunc(m.lists, func(list []int32) bool { return len(list) > 0 }) {
		clear(m.progress.V)
	}
	if err := m.reorder(t); err != nil {
		return err
	}
	m.sweeps = 0
	for _, stretch := range []func(*engine.Tick) error{
		m.model.DoFirst, m.beginStep, m.model.DoBefore, m.step, m.model.DoAfter, m.endStep, m.model.DoLast,
	} {
		if stretch == nil {
			continue
		}
		if err := stretch(t); err != nil {
			return err
		}
		m.enlist()
	}
	return nil
}
