package almass

import (
	"slices"

	"alma/engine"
)

// Probe is a .prb file.
type Probe struct {
	Input engine.Input
	// Interval is 1 for each year, 2 for each month and 3 for each day.
	Interval int
	Written  bool
	// Stages holds the places, in the species' order, of those that are counted.
	Stages []int
	// Everywhere overrides the Areas, which are x1, y1, x2 and y2.
	Everywhere bool
	Areas      [][4]int
	// Reference is 1 if the References are element types, 2 for vegetation types and 3 for farms.
	Reference       int
	References      []int
	ReferencesPlace Place
}

// ReadProbe reads one.
func ReadProbe(path string) (*Probe, error) {
	const wholeMap, unused = -1, 999
	t := open(path)
	t.rawLine() // the title, which may begin with a number
	one := func(what string, low, high int) int {
		t.skipTitles()
		return t.whole(what, low, high)
	}
	p := &Probe{Input: t.input, Interval: one("the interval", 1, 3), Written: one("the mark for writing to the file", 0, 1) == 1}
	for stage, flag := range t.block("the stage flags") {
		if flag > 0 {
			p.Stages = append(p.Stages, stage)
		}
	}
	areas, references := one("the number of areas", 0, 1000), one("the number of reference values", 0, 1000)
	if p.Reference = one("the kind of reference", 0, 3); references > 0 && p.Reference == 0 {
		t.failf("the kind of reference is 0; it must be from 1 to 3, or else the number of reference values must be 0")
	}
	corners := t.block("the areas")
	if len(corners)%4 != 0 || len(corners) < 4*areas {
		t.failf("the areas have %d numbers; give x1, y1, x2 and y2 for each of the %d in use", len(corners), areas)
	}
	t.skipTitles()
	p.ReferencesPlace = t.Place
	values := t.block("the reference values")
	if len(values) < references {
		t.failf("there are %d reference values, and %d are in use; add the others", len(values), references)
	}
	if t.err != nil {
		return nil, t.err
	}
	p.Everywhere = slices.Contains(corners, wholeMap)
	for area := range slices.Chunk(corners[:4*areas], 4) {
		p.Areas = append(p.Areas, [4]int(area))
	}
	if p.References = slices.DeleteFunc(values[:references], func(v int) bool { return v == unused }); references == 0 {
		p.Reference = 0
	}
	return p, nil
}

// block returns the numbers between one label and the next.
func (t *text) block(what string) (numbers []int) {
	t.skipTitles()
	for t.need(what); t.atNumber(); {
		numbers = append(numbers, t.integer(what))
	}
	return numbers
}
