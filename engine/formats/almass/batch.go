package almass

import (
	"strings"

	"alma/engine"
	"alma/engine/clock"
)

// Name is a word or a file name, with its place.
type Name struct {
	Place
	Text string
}

// Batch is a BatchALMaSS.ini file.
type Batch struct {
	Input   engine.Input
	Probes  []Name
	Results Name
	Years   int
	// Species is a number whose meaning depends on the version of ALMaSS.
	Species      int
	SpeciesPlace Place
}

// ReadBatch reads one.
func ReadBatch(path string) (*Batch, error) {
	t := open(path)
	name := func(what string) Name {
		text := strings.Join(t.line(what), " ")
		return Name{t.Place, strings.Trim(text, `"`)}
	}
	b := &Batch{Input: t.input}
	stated := t.count("probes")
	var names []Name
	for t.more() && !t.atNumber() {
		names = append(names, name("the number of years"))
	}
	if t.need("the number of years") && len(names) != stated.n+1 {
		return nil, stated.Problemf("the file says it has %d probes, but %d lines stand above the years; give a line to each probe, then one to the results folder",
			stated.n, len(names))
	}
	b.Years = t.whole("the number of years", 0, int(clock.Longest/clock.Year))
	t.words = nil
	b.Species = t.integer("the species number")
	b.SpeciesPlace = t.Place
	if t.words = nil; t.more() {
		t.failf("there is more after the species number; remove it")
	}
	if t.err != nil {
		return nil, t.err
	}
	b.Probes, b.Results = names[:stated.n], names[stated.n]
	return b, nil
}
