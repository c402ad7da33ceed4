package vegetation

import (
	"math"

	"alma/engine/param"
)

// Phase is a stretch of a plant's year, in which day-degrees count from 0. The order is that of
// ALMaSS's curve files.
type Phase uint8

// The phases.
const (
	January Phase = iota
	Sown
	March
	FirstCut
	SecondCut
	phases
)

// Choices implements param.Chooser.
func (Phase) Choices() []string {
	return []string{"January", "sown", "March", "first cut", "second cut"}
}

// StartValues stands for the day-degrees of a row that gives the values on entering a phase.
const StartValues = -1

// CurveRow is a row of a growth curve, as in ALMaSS's curve files. Those end a phase with a row
// at 99999, which is left out here. Within a curve and phase the day-degrees must rise.
type CurveRow struct {
	Curve         int     `doc:"The curve's number; an organic crop takes the one 100 higher if there is one" min:"0" max:"9999" default:"1"`
	Phase         Phase   `doc:"From 1 January, sowing, 1 March, harvest or the first cut, or a later cut"`
	From          float64 `doc:"Day-degrees from which the slopes hold; -1 gives start values instead" unit:"°C day" min:"-1" default:"0"`
	LeafArea      float64 `doc:"Total leaf area index: its change per day-degree, or its start value" min:"-1000" max:"1000" default:"0"`
	GreenLeafArea float64 `doc:"Green leaf area index, likewise" key:"green" label:"Green" min:"-1000" max:"1000" default:"0"`
	Height        float64 `doc:"Height, likewise" unit:"cm" min:"-10000" max:"10000" default:"0"`
}

// size is what a curve describes.
type size struct{ leaf, green, height float64 }

func (s size) plus(change size, times float64) size {
	return size{s.leaf + change.leaf*times, s.green + change.green*times, s.height + change.height*times}
}

func (s size) times(factor float64) size {
	return size{s.leaf * factor, s.green * factor, s.height * factor}
}

// stretch is a change per day-degree that holds until a sum.
type stretch struct {
	slope size
	until float64
}

// course is one phase of a curve. Its last stretch never ends.
type course struct {
	start            size
	hasStart, listed bool
	stretches        []stretch
}

type curve [phases]course

func flatCurve() *curve {
	var c curve
	for phase := range c {
		c[phase].stretches = []stretch{{until: math.Inf(1)}}
	}
	return &c
}

// change integrates the slopes between two sums. As in ALMaSS, a stretch that lies wholly between
// them takes the slope that held at the first. The search starts at the stretch that next names, and
// leaves there the one it ends in.
func (c *course) change(from, to float64, next *uint16) size {
	first := *next
	for c.stretches[first].until <= from {
		first++
	}
	last, bend := first, from
	for ; c.stretches[last].until <= to; last++ {
		bend = c.stretches[last].until
	}
	*next = last
	return c.stretches[first].slope.times(bend-from).plus(c.stretches[last].slope, to-bend)
}

// grows reports whether anything gains in the long run, which is how ALMaSS judges January.
func (c *course) grows() bool {
	const longRun, least = 90000, 0.001
	total := c.change(0, longRun, new(uint16))
	return max(total.leaf, total.green, total.height) > least
}

// readCurves gathers the rows by curve. As in ALMaSS, a phase's first slopes hold from 0.
func readCurves(rows []CurveRow) (map[int]*curve, error) {
	if len(rows) > math.MaxUint16 {
		return map[int]*curve{}, param.Problemf("curves", "there are %d rows and the limit is %d; remove the curves that no crop uses", len(rows), math.MaxUint16)
	}
	var problems param.Problems
	curves, reached := map[int]*curve{}, map[*course]float64{}
	for i, row := range rows {
		if curves[row.Curve] == nil {
			curves[row.Curve] = flatCurve()
		}
		c, values := &curves[row.Curve][row.Phase], size{row.LeafArea, row.GreenLeafArea, row.Height}
		before := reached[c]
		switch key := param.RowKey("curves", i, "from"); {
		case c.listed && row.From <= before:
			problems = append(problems, param.Problemf(key,
				"%v follows %v in this curve and phase; put the rows in rising order, each sum once", row.From, before))
		case row.From < 0 && (row.From != StartValues || min(values.leaf, values.green, values.height) < 0):
			problems = append(problems, param.Problemf(key, "a row below 0 must be -1 with start values of 0 or more"))
		case row.From < 0:
			c.start, c.hasStart = values, true
		case !c.listed || before < 0:
			c.stretches[0].slope = values
		default:
			c.stretches[len(c.stretches)-1].until = row.From
			c.stretches = append(c.stretches, stretch{values, math.Inf(1)})
		}
		c.listed, reached[c] = true, row.From
	}
	return curves, problems.Err()
}
