package engine

import (
	"fmt"
	"slices"
	"time"

	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/sched"
)

// watched is a real member that a part may write. It is searched for NaN and infinity after the part acts.
type watched struct {
	column.Column
	set *column.Set
	// describe names the individual, cell or package of a row.
	describe func(row int) string
	ofGrid   bool
}

// watchAsked gives the part that was just set up the members that it asked for, and did not say it only reads.
func (s *Setup) watchAsked() {
	e := s.entry
	watch := func(set *column.Set, ofGrid bool, describe func(row int) string) {
		for _, c := range set.TakeAsked() {
			if c.IsReal() && !s.onlyReads(c.Name()) {
				e.watched = append(e.watched, watched{c, set, describe, ofGrid})
			}
		}
	}
	for _, p := range s.sim.populations {
		watch(&p.Individuals().Set, false, p.Individuals().Describe)
	}
	for _, g := range s.sim.grids {
		watch(&g.Members, true, g.Describe)
		watch(&g.Packages.Members, true, func(row int) string { return "a package in " + g.Describe(g.Packages.Cell(row)) })
	}
}

func (s *Setup) onlyReads(member string) (reading bool) {
	for _, u := range slices.Backward(s.uses) {
		if u.by != s.entry {
			break
		}
		if u.topic.Name == member {
			if reading = u.role >= reads; !reading {
				break
			}
		}
	}
	return reading
}

// shareWatched passes the grids of each section on to the behaviors that need it. Its individuals
// go to those that end a group, whose shared work changes them, as growth does sizes.
func (sim *Simulation) shareWatched() {
	for _, section := range sim.sections {
		for _, e := range sim.behaviors {
			for _, w := range section.watched {
				if (w.ofGrid || len(e.closes) > 0) && slices.Contains(e.Kind.Needs, section.Kind) {
					e.watched = append(e.watched, w)
				}
			}
		}
	}
}

// checkFinite stops the run at the first value that a part has left NaN or infinite. A part that
// acts many times a day changes little each time, so its individuals are searched daily and its grids monthly.
func (sim *Simulation) checkFinite(e *entry) {
	due := func(every clock.Span) bool { return e.period >= clock.Day || sim.now%every < e.period || sim.Done() }
	if len(e.watched) == 0 || !due(clock.Day) {
		return
	}
	began := time.Since(epoch)
	defer func() { e.spent += time.Since(epoch) - began }()
	for rest := e.watched; len(rest) > 0 && sim.failure == nil; {
		count := 1
		for count < len(rest) && rest[count].set == rest[0].set {
			count++
		}
		if !rest[0].ofGrid || due(30*clock.Day) {
			sim.fail(e, search(sim.tick.Pool, rest[:count]))
		}
		rest = rest[count:]
	}
}

// search takes members of one set.
func search(pool sched.Pool, members []watched) error {
	const valuesPerPiece = 1 << 15
	rows, size := members[0].set.Len(), max(valuesPerPiece/len(members), 1024)
	if rows <= size {
		return searchRows(members, 0, rows)
	}
	return pool.Each(rows, size, func(p sched.Piece) error { return searchRows(members, p.Low, p.High) })
}

func searchRows(members []watched, low, high int) error {
	for _, w := range members {
		if row, found := w.NotFinite(low, high); found {
			return fmt.Errorf("%s: its %s has become %s; check the parameters that give it", w.describe(row), w.Name(), w.Text(row))
		}
	}
	return nil
}
