package almass

import (
	"slices"

	"alma/engine"
)

// Curve is how one kind of vegetation grows.
type Curve struct {
	Place
	// ID is from 0 to 200. Above 100 it is the organic form of the one 100 lower.
	ID int
	// Phases run from 1 January, sowing, 1 March, harvest or the first cut, and the second cut.
	Phases [5]Phase
}

// Phase is part of a curve. Without slopes nothing grows in it.
type Phase struct {
	// Start, unless nil, is what the vegetation is set to on entering the phase.
	Start *Growth
	// Slopes rise in From, from 0.
	Slopes []Slope
}

// Growth is total and green leaf area, and height in cm.
type Growth struct{ LeafArea, GreenLeafArea, Height float64 }

// Slope is the growth per day-degree from a sum of day-degrees up to the next slope's.
type Slope struct {
	Place
	From float64
	Growth
}

// ReadCurves reads a .pre file of growth curves. Of two with one id the later holds, as in ALMaSS.
func ReadCurves(path string) ([]Curve, engine.Input, error) {
	t := open(path)
	var curves []Curve
	t.all(t.count("curves"), func() {
		c := Curve{Place: t.Place, ID: t.whole("the curve's id", 0, 200)}
		for i := range c.Phases {
			c.Phases[i] = t.phase()
		}
		curves = append(slices.DeleteFunc(curves, func(earlier Curve) bool { return earlier.ID == c.ID }), c)
	})
	return curves, t.input, t.err
}

func (t *text) phase() (p Phase) {
	const rows, start, end = 15, -1, 99999
	ended := false
	for range rows {
		from := t.real("a curve's day-degrees")
		slope := Slope{t.Place, from, Growth{t.real("a curve's leaf area"), t.real("a curve's green leaf area"), t.real("a curve's height")}}
		switch {
		case from == start:
			p.Start = &slope.Growth
		case from >= end:
			ended = true
		case !ended:
			p.add(slope)
		}
	}
	return p
}

// add follows ALMaSS, where the first slope holds from 0, and one that is out of order takes over
// from the one before it.
func (p *Phase) add(s Slope) {
	last := len(p.Slopes) - 1
	if last < 0 {
		s.From = 0
	} else if s.From <= p.Slopes[last].From {
		s.From, p.Slopes = p.Slopes[last].From, p.Slopes[:last]
	}
	p.Slopes = append(p.Slopes, s)
}
