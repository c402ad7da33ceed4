package spider

import (
	"bytes"

	"alma/engine"
	"alma/engine/pop"
)

var ballooningMetric = &engine.Metric{Name: "ballooning", Title: "Ballooning", Unit: "spiders a day", Featured: stageNames[juvenile]}

func (b *Spider) measure(samples []engine.Sample) []engine.Sample {
	const rowsPerPiece = 1 << 14
	for _, stage := range []pop.Stage{juvenile, female} {
		aloft := b.Sum(b.table.Len(), rowsPerPiece, func(low, high int) (n int) {
			for row := low; ; row++ {
				gap := bytes.IndexByte(b.state.V[row:high], ballooning)
				if gap < 0 {
					return n
				}
				if row += gap; b.table.Stage.V[row] == stage && b.Alive(row) {
					n++
				}
			}
		})
		samples = append(samples, b.Sample(stage, ballooningMetric, float64(aloft)))
	}
	return b.toll.Measure(samples)
}

// The legend has the stages, and then those that came down today.
var legend = []engine.Key{
	{Name: "Egg sacs", Stage: eggSac}, {Name: "Juveniles", Stage: juvenile}, {Name: "Females", Stage: female}, {Name: "Just landed", Stage: stages},
}

func (b *Spider) marks() []engine.Mark {
	marks := make([]engine.Mark, 0, b.table.Len())
	for row, stage := range b.table.Stage.V {
		if b.state.V[row] == ballooning {
			stage = stages
		}
		if b.Alive(row) {
			marks = append(marks, engine.Mark{X: b.table.X.V[row], Y: b.table.Y.V[row], Row: int32(row), Species: uint16(stage), Symbol: engine.Speck})
		}
	}
	return marks
}
