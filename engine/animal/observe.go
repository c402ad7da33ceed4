package animal

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/pop"
	"alma/engine/sched"
)

var countMetric = &engine.Metric{Name: "count", Title: "Population", Unit: "animals", Featured: "adult"}

const month = 30 * clock.Day

// Individuals implements engine.Population.
func (m *Manager) Individuals() *pop.Table { return m.table }

// Listed implements engine.Population.
func (m *Manager) Listed(row int) bool { return m.Alive(row) }

// Count implements engine.Population.
func (m *Manager) Count() int {
	count := 0
	for stage := range pop.Stage(len(m.lists)) {
		count += m.Living(stage)
	}
	return count
}

// Cadence implements engine.Population.
func (m *Manager) Cadence() (metrics, individuals clock.Span) {
	return max(m.model.Every, clock.Day), month
}

// Sample returns a value of one of the species' series.
func (m *Manager) Sample(stage pop.Stage, metric *engine.Metric, value float64) engine.Sample {
	series := engine.Series{Species: m.table.SpeciesNames[0], Stage: m.table.StageNames[stage], Metric: metric}
	return engine.Sample{Series: series, Value: value}
}

// Living returns the number of living agents of a stage.
func (m *Manager) Living(stage pop.Stage) int {
	count := 0
	for _, row := range m.lists[stage] {
		if !m.dead.V[row] {
			count++
		}
	}
	return count
}

// Measure implements engine.Population.
func (m *Manager) Measure(samples []engine.Sample) []engine.Sample {
	for stage := range pop.Stage(len(m.lists)) {
		samples = append(samples, m.Sample(stage, countMetric, float64(m.Living(stage))))
	}
	if m.model.Measure != nil {
		return m.model.Measure(samples)
	}
	return samples
}

// Marks implements engine.Population.
func (m *Manager) Marks(sched.Pool) ([]engine.Mark, error) {
	marks := make([]engine.Mark, 0, m.table.Len())
	for row, dead := range m.dead.V {
		if !dead {
			marks = append(marks, engine.Mark{X: m.table.X.V[row], Y: m.table.Y.V[row]})
		}
	}
	return marks, nil
}
