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
	"alma/engine/state"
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
}

// LifeStage is the behavior of one list of agents. Step is called again until the agent is Done.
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
	// Measure appends the model's own metrics.
	Measure func(samples []engine.Sample) []engine.Sample
}

// Manager schedules the agents of one species. Its exported fields are parameters of each.
type Manager struct {
	Order     sched.Order `doc:"How each list of agents is reordered before a step"`
	GuardCell float64     `doc:"Side of a cell of the guard map, which settles who gets a contested place first" unit:"m" above:"0" default:"100"`

	model Model
	table *pop.Table
	guard *sched.Guard
	dead  *column.Of[bool]
	done  *column.Of[bool]
	// lists holds, for each stage, the rows in execution order.
	lists [][]int32
	// listed is the number of rows that have joined the lists.
	listed int

	sweeper
}

// Manage sets the manager up. A species calls it from its own Setup, then registers its members.
func (m *Manager) Manage(s *engine.Setup, model Model) {
	names := make([]string, len(model.Stages))
	for i, stage := range model.Stages {
		names[i] = stage.Name
	}
	m.model, m.lists = model, make([][]int32, len(names))
	m.table = pop.NewTable(s.Plot, []string{s.ID}, names)
	m.dead = column.Builtin[bool](&m.table.Set, "dead")
	m.done = column.Builtin[bool](&m.table.Set, "done")
	m.agents = make([]Agent, s.Threads())

	var err error
	if m.guard, err = sched.NewGuard(s.Plot, m.GuardCell); err != nil {
		s.Note(param.Problemf("guard_cell", "%v", err))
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

// List returns the rows of a stage in execution order, with those that died in this step.
func (m *Manager) List(stage pop.Stage) []int32 { return m.lists[stage] }

// Alive reports whether an agent lives.
func (m *Manager) Alive(row int) bool { return !m.dead.V[row] }

// Kill is for hooks; in a phase, agents kill.
func (m *Manager) Kill(row int) { m.dead.V[row] = true }

// Scatter is for hooks: it adds agents at random places and returns the row of the first.
func (m *Manager) Scatter(t *engine.Tick, stage pop.Stage, count int) (int, error) {
	first, err := m.table.Append(count)
	if err != nil {
		return 0, err
	}
	key := t.Random.Named("scatter")
	for row := first; row < first+count; row++ {
		draws := key.Stream(m.table.ID.V[row])
		m.table.Stage.V[row] = stage
		m.table.MoveTo(row, draws.Float()*m.table.Plot.Width, draws.Float()*m.table.Plot.Height)
	}
	m.enlist()
	return first, nil
}

// enlist puts newborns at the front of their lists, the newest first, as ALMaSS does.
func (m *Manager) enlist() {
	for stage := range m.lists {
		front := m.scratch[:0]
		for row := m.table.Len() - 1; row >= m.listed; row-- {
			if int(m.table.Stage.V[row]) == stage {
				front = append(front, int32(row))
			}
		}
		m.lists[stage], m.scratch = slices.Insert(m.lists[stage], 0, front...), front
	}
	m.listed = m.table.Len()
}

// Run takes one step of the species.
func (m *Manager) Run(t *engine.Tick) error {
	m.dropDead()
	clear(m.done.V)
	for stage, list := range m.lists {
		draws := t.Random.Named("order").Stream(uint64(stage))
		m.Order.Apply(list, m.table.X.V, m.table.Y.V, &draws)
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
	}
	return nil
}

func (m *Manager) dropDead() {
	dead := m.dead.V
	if !slices.Contains(dead, true) {
		return
	}
	moved, next := slices.Grow(m.scratch[:0], len(dead))[:len(dead)], int32(0)
	for row := range dead {
		if moved[row] = next; !dead[row] {
			next++
		}
	}
	for stage, list := range m.lists {
		kept := list[:0]
		for _, row := range list {
			if !dead[row] {
				kept = append(kept, moved[row])
			}
		}
		m.lists[stage] = kept
	}
	m.table.Remove(func(row int) bool { return dead[row] })
	m.listed, m.scratch = m.table.Len(), moved
}

type keptLists Manager

func (k *keptLists) Walk(c *state.Codec) {
	k.listed = 0
	for stage := range k.lists {
		state.Slice(c, &k.lists[stage])
		k.listed += len(k.lists[stage])
	}
}
