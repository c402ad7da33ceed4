package app

import (
	"context"
	"slices"
	"sort"
	"sync"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/replay"
)

// longestLife is the most steps of a life that are kept; the oldest go first.
const longestLife = 20_000

// life is the history of something that the user follows. The run adds to it as it goes, and a
// replay on another goroutine fills in what came before.
type life struct {
	target engine.Target

	mu sync.Mutex
	// moments is in order of time, and only ever added to or replaced.
	moments []moment
	// present is nil while the target does not exist at the step shown.
	present *engine.Record
	// known is the last step that the moments or the replay cover.
	known     int64
	replaying bool
	version   int
}

type moment struct {
	engine.Record
	now clock.Span
}

func added(moments []moment, m moment) []moment {
	if len(moments) == longestLife {
		moments = moments[longestLife/4:]
	}
	return append(moments, m)
}

// begin runs between two steps.
func (l *life) begin(ctx context.Context, d *driver) {
	l.mu.Lock()
	l.known, l.replaying = d.furthest, true
	l.mu.Unlock()
	if d.life = l; !d.line.Sim().Failed() {
		l.observe(d.line.Sim())
	}
	go l.replay(ctx, d.line.Fork(1), d.furthest)
}

func (l *life) observe(sim *engine.Simulation) {
	record, found := sim.Inspect(l.target)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.present, l.version = nil, l.version+1; found {
		l.present = &record
	}
	if found && sim.StepsDone() > l.known {
		l.moments, l.known = added(l.moments, moment{record, sim.Now()}), sim.StepsDone()
	}
}

func (l *life) replay(ctx context.Context, line *replay.Timeline, last int64) {
	var past []moment
	for step := int64(0); step <= last && line.Seek(ctx, step) == nil; step++ {
		if record, found := line.Sim().Inspect(l.target); found {
			past = added(past, moment{record, line.Sim().Now()})
		} else if past != nil {
			break
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.moments, l.replaying, l.version = slices.Concat(past, l.moments), false, l.version+1
}

// story is a life as it is known at one time.
type story struct {
	moments   []moment
	present   *engine.Record
	replaying bool
	version   int
}

func (l *life) until(now clock.Span) story {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := sort.Search(len(l.moments), func(i int) bool { return l.moments[i].now > now })
	return story{l.moments[:n:n], l.present, l.replaying, l.version}
}
