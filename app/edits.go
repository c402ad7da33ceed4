package app

import "alma/engine"

// mostUndos bounds the memory of a long day's edits.
const mostUndos = 500

// edits holds the project as it was after each edit. These states never change, so runs, checks
// and pins share them, and two are the same if their pointers are.
type edits struct {
	states []*engine.Project
	at     int
	// amendable is set while the present state was made by the edit that is going on.
	amendable bool
}

func (e *edits) state() *engine.Project { return e.states[e.at] }

func (e *edits) record(p *engine.Project, amending bool) {
	if e.states == nil {
		e.states = []*engine.Project{p.Keep(nil)}
		return
	}
	if amending && e.amendable {
		e.at--
		e.states = e.states[:e.at+1]
	}
	kept := p.Keep(e.state())
	if e.amendable = kept != e.state(); e.amendable {
		e.states = append(e.states[max(0, e.at-mostUndos):e.at+1], kept)
		e.at = len(e.states) - 1
	}
}

func (e *edits) canTravel(by int) bool { return e.at+by >= 0 && e.at+by < len(e.states) }

// travel undoes or redoes, and returns the project to go on editing.
func (e *edits) travel(by int) *engine.Project {
	e.at, e.amendable = e.at+by, false
	return e.state().Clone()
}
