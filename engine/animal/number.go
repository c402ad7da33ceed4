package animal

import (
	"alma/engine"
	"alma/engine/column"
	"alma/engine/pop"
)

// numbering says how the animals of each stage are counted.
type numbering struct {
	// numbers holds, by stage, the member with the animals that an agent stands for, or nil for one each.
	numbers   map[pop.Stage]*column.Of[int32]
	uncounted pop.Stages
	summer    engine.Summer
}

// CountBy makes a stage's count the sum of a member over all living agents, which may then stand
// for many animals, as a clutch or a colony does. Call it after Manage.
func (m *Manager) CountBy(stage pop.Stage, number *column.Of[int32]) {
	if m.numbers == nil {
		m.numbers = map[pop.Stage]*column.Of[int32]{}
	}
	m.numbers[stage] = number
}

// LeaveUncounted keeps a stage out of the counts, because its agents only hold animals of other stages.
func (m *Manager) LeaveUncounted(stage pop.Stage) { m.uncounted |= pop.Only(stage) }

// Counts reports whether a stage is in the counts.
func (m *Manager) Counts(stage pop.Stage) bool { return !m.uncounted.Has(stage) }

// AnimalsIn returns how many living animals of a stage an agent stands for.
func (m *Manager) AnimalsIn(row int, stage pop.Stage) int {
	switch number := m.numbers[stage]; {
	case !m.Alive(row):
		return 0
	case number != nil:
		return int(number.V[row])
	case m.table.Stage.V[row] == stage:
		return 1
	}
	return 0
}

// Numbers returns the member that CountBy gave a stage, or nil if each agent is one animal.
func (m *Manager) Numbers(stage pop.Stage) *column.Of[int32] { return m.numbers[stage] }

// Sum adds up, on all threads, what count gives for each piece of n items. It is for a model's metrics.
func (m *Manager) Sum(n, size int, count func(low, high int) int) int {
	return m.summer(n, size, count)
}

// animals returns the number of living animals of a stage that has so many agents.
func (m *Manager) animals(stage pop.Stage, agents int) int {
	number := m.numbers[stage]
	if number == nil {
		return agents
	}
	return m.Sum(m.table.Len(), rowsPerPiece, func(low, high int) (sum int) {
		dead := m.dead.V[low:high]
		for i, n := range number.V[low:high] {
			sum += int(n &^ int32(int8(dead[i])>>7))
		}
		return sum
	})
}

// Worker is below Setup.Threads, and no two agents act under one at the same time. It picks the
// scratch space or tally that a turn may use; no result may depend on it.
func (a *Agent) Worker() int { return a.worker }
