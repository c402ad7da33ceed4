package probe

import (
	"strconv"
	"time"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/landscape"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/sched"
)

// CountsKind writes Probe.res.
var CountsKind = &engine.Kind{
	Name: "almass-probes", Title: "ALMaSS probes", Family: engine.Output, New: engine.Make[Counts], Needs: landscape.Needs,
	Doc: "Writes Probe.res: the days since the start, then a count for each probe that is due. " +
		"Without any probes it counts each stage each day.",
	Source:  source,
	Checked: "The days and the layout against the files of a daily and a monthly run of ALMaSS.",
}

// Counts is ALMaSS's population probes.
type Counts struct {
	File string `doc:"The name of the file" default:"Probe.res"`
	Subject
	DayInMonth int     `doc:"The day on which monthly probes count" min:"1" max:"31" default:"1"`
	Probes     []Probe `doc:"A row for each column of the file"`

	counters []counter
	text     []byte
}

// Probe says what to count.
type Probe struct {
	Every  Interval    `doc:"How often it counts"`
	Stages param.Names `doc:"The stages to add up, with commas between them" optional:"true"`
	Areas  Areas       `doc:"Rectangles as x1 y1 x2 y2 in metres from the top-left, with commas between them; empty for the whole map" optional:"true"`
	On     Ground      `doc:"What those counted must stand on"`
	Among  param.Names `doc:"Those habitats, crops or farms, by name or by ALMaSS's number" when:"on=habitats|on=crops|on=farms" optional:"true"`
}

// Interval says how often a probe counts.
type Interval uint8

// The intervals.
const (
	Daily Interval = iota
	Monthly
	Yearly
)

// Choices implements param.Chooser.
func (Interval) Choices() []string { return []string{"day", "month", "year"} }

// counter is a probe as it runs.
type counter struct {
	every  Interval
	stages pop.Stages
	// areas and accepts are nil where they would leave nobody out.
	areas   Areas
	accepts func(polygon int) bool
}

// Setup implements engine.Part.
func (b *Counts) Setup(s *engine.Setup) error { return b.attach(s, b.File, b.prepare) }

func (b *Counts) prepare() error {
	if len(b.Probes) == 0 {
		for stage := range b.table.StageNames {
			b.counters = append(b.counters, counter{stages: pop.Only(pop.Stage(stage))})
		}
	}
	var problems param.Problems
	for i, p := range b.Probes {
		c := counter{every: p.Every, areas: p.Areas}
		for _, name := range p.Stages {
			stage, err := param.Match("stage", name, b.table.StageNames)
			problems.Add(param.RowKey("probes", i, "stages"), err)
			c.stages |= pop.Only(pop.Stage(stage))
		}
		if len(c.areas) == 1 && c.areas.holding(0, 0)+c.areas.holding(b.land.Width-1, b.land.Raster.Height-1) == 2 {
			c.areas = nil
		}
		var err error
		c.accepts, err = p.On.filter(b.land, p.Among)
		problems.Add(param.RowKey("probes", i, "among"), err)
		b.counters = append(b.counters, c)
	}
	return problems.Err()
}

// Run implements engine.Behavior.
func (b *Counts) Run(t *engine.Tick) error {
	if t.Sim.Recorder() == nil {
		return nil
	}
	const commonYear, rowsPerPiece = 2001, 4096
	intoYear := int(t.Now % clock.Year / clock.Day)
	dayInMonth := time.Date(commonYear, time.January, 1+intoYear, 0, 0, 0, 0, time.UTC).Day()
	due := [...]bool{Daily: true, Monthly: dayInMonth == b.DayInMonth, Yearly: intoYear == 0}
	b.text = b.text[:0]
	for i, c := range b.counters {
		if !due[c.every] {
			continue
		}
		// As in ALMaSS, only the first probe begins a line.
		if i == 0 {
			b.text = strconv.AppendInt(append(b.text, '\n'), int64(t.Now/clock.Day), 10)
		}
		b.text = strconv.AppendInt(append(b.text, '\t'), int64(sched.Sum(t.Pool, b.table.Len(), rowsPerPiece, func(low, high int) int { return b.count(c, low, high) })), 10)
	}
	return write(t, b.File, b.text)
}

// count counts an individual once for each area that it is in, as ALMaSS does.
func (b *Counts) count(c counter, low, high int) (count int) {
	everywhere := len(c.areas) == 0 && c.accepts == nil
	for i, stage := range b.table.Stage.V[low:high] {
		row := low + i
		if !c.stages.Has(stage) && c.stages&b.numbered == 0 {
			continue
		}
		n := b.animals(row, c.stages)
		if n == 0 || everywhere {
			count += n
			continue
		}
		x, y := b.cell(row)
		if len(c.areas) > 0 {
			n *= c.areas.holding(x, y)
		}
		if n > 0 && (c.accepts == nil || !b.placeless(row) && c.accepts(b.land.At(x, b.land.Raster.Height-1-y))) {
			count += n
		}
	}
	return count
}
