package forest

import (
	"cmp"
	"slices"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/pop"
	"alma/engine/sched"
)

// The metrics of a stand.
var (
	BasalAreaMetric = &engine.Metric{Name: "basal_area_m2_ha", Title: "Basal area", Unit: "m²/ha", Featured: "adult"}
	DensityMetric   = &engine.Metric{Name: "density_ha", Title: "Density", Unit: "stems/ha", Featured: "sapling"}
)

// Individuals implements engine.Population.
func (t *Trees) Individuals() *pop.Table { return t.Table }

// Listed implements engine.Population.
func (t *Trees) Listed(row int) bool { return t.Cause(row) == Alive }

// Count implements engine.Population.
func (t *Trees) Count() int {
	count := 0
	for row := range t.Len() {
		if t.Listed(row) {
			count++
		}
	}
	return count
}

// Cadence implements engine.Population.
func (t *Trees) Cadence() (metrics, individuals clock.Span) { return t.Stand.Step, t.Stand.Step }

// Measure implements engine.Population.
func (t *Trees) Measure(samples []engine.Sample) []engine.Sample {
	totals := make([][Snag + 1]struct{ stems, area float64 }, len(t.SpeciesNames))
	for row, stage := range t.Stage.V {
		if t.Listed(row) {
			total := &totals[t.Species.V[row]][stage]
			total.stems++
			total.area += BasalArea(t.DBH.At(row))
		}
	}
	for species, name := range t.SpeciesNames {
		for _, stage := range []pop.Stage{Seedling, Sapling, Adult, Snag} {
			add := func(metric *engine.Metric, total float64) {
				series := engine.Series{Species: name, Stage: StageNames[stage], Metric: metric}
				samples = append(samples, engine.Sample{Series: series, Value: total / t.Plot.Hectares()})
			}
			add(DensityMetric, totals[species][stage].stems)
			if stage != Seedling {
				add(BasalAreaMetric, totals[species][stage].area)
			}
		}
	}
	return samples
}

// Marks implements engine.Population.
func (t *Trees) Marks(pool sched.Pool) ([]engine.Mark, error) {
	crowns, err := t.Crowns(pool)
	if err != nil {
		return nil, err
	}
	marks := make([]engine.Mark, 0, t.Len())
	var crowned []int32
	for row, stage := range t.Stage.V {
		if !t.Listed(row) {
			continue
		}
		if stage == Seedling {
			marks = append(marks, engine.Mark{X: t.X.V[row], Y: t.Y.V[row], Row: int32(row), Species: t.Species.V[row], Symbol: engine.Speck})
		} else {
			crowned = append(crowned, int32(row))
		}
	}
	slices.SortFunc(crowned, func(a, b int32) int { return cmp.Compare(t.Height.V[a], t.Height.V[b]) })
	for _, row := range crowned {
		mark := engine.Mark{X: t.X.V[row], Y: t.Y.V[row], Radius: crowns[row].Radius, Row: row, Species: t.Species.V[row], Symbol: engine.Disc}
		if t.Stage.V[row] == Snag {
			mark.Symbol = engine.Ring
		}
		marks = append(marks, mark)
	}
	return marks, nil
}
