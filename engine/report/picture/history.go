package picture

import (
	"slices"

	"alma/engine"
	"alma/engine/clock"
)

// maxSpans bounds a trace, and with it the cost of a chart, however long the run.
const maxSpans = 400

// Subject is what one chart shows: a metric of a stage, with a line for each species.
type Subject struct {
	Metric *engine.Metric
	Stage  string
}

// Title names the subject.
func (s Subject) Title() string { return s.Metric.Title + ", " + s.Stage + "s" }

// span sums up consecutive samples. It starts at the time of its first.
type span struct {
	from      clock.Span
	low, high float64
}

type trace struct {
	engine.Series
	species int
	spans   []span
	// each is how many samples a span holds, and filled how many the last has so far.
	each, filled int
}

// History keeps the course of every series at the resolution of a chart.
type History struct {
	// Length is that of the whole run, which fixes the time axis.
	Length  clock.Span
	traces  []*trace
	byName  map[engine.Series]*trace
	species []string
}

// Record adds the samples of one moment.
func (h *History) Record(now clock.Span, samples []engine.Sample) {
	for _, s := range samples {
		t := h.trace(s.Series)
		if t.filled == t.each && len(t.spans) == maxSpans {
			t.halve()
		}
		if t.filled == t.each {
			t.spans, t.filled = append(t.spans, span{now, s.Value, s.Value}), 0
		}
		last := &t.spans[len(t.spans)-1]
		last.low, last.high, t.filled = min(last.low, s.Value), max(last.high, s.Value), t.filled+1
	}
}

func (h *History) trace(s engine.Series) *trace {
	if t := h.byName[s]; t != nil {
		return t
	}
	if h.byName == nil {
		h.byName = map[engine.Series]*trace{}
	}
	if !slices.Contains(h.species, s.Species) {
		h.species = append(h.species, s.Species)
	}
	t := &trace{Series: s, species: slices.Index(h.species, s.Species), each: 1, filled: 1}
	h.traces, h.byName[s] = append(h.traces, t), t
	return t
}

func (t *trace) halve() {
	for i := range len(t.spans) / 2 {
		a, b := t.spans[2*i], t.spans[2*i+1]
		t.spans[i] = span{a.from, min(a.low, b.low), max(a.high, b.high)}
	}
	t.spans = t.spans[:len(t.spans)/2]
	t.each *= 2
	t.filled = t.each
}

// Subjects lists what can be charted, the featured first.
func (h *History) Subjects() (subjects []Subject, featured int) {
	for _, t := range h.traces {
		if s := (Subject{t.Metric, t.Stage}); t.Stage == t.Metric.Featured && !slices.Contains(subjects, s) {
			subjects = append(subjects, s)
		}
	}
	featured = len(subjects)
	for _, t := range h.traces {
		if s := (Subject{t.Metric, t.Stage}); !slices.Contains(subjects, s) {
			subjects = append(subjects, s)
		}
	}
	return subjects, featured
}

// Chart copies a subject's course, so that it can be drawn while the run goes on.
func (h *History) Chart(s Subject) Chart {
	c := Chart{Subject: s, length: h.Length}
	for _, t := range h.traces {
		if t.Metric == s.Metric && t.Stage == s.Stage {
			c.lines = append(c.lines, line{key{t.Species, SpeciesColor(t.species)}, slices.Clone(t.spans)})
		}
	}
	return c
}
