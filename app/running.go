package app

import (
	"errors"

	"alma/engine/param"
)

func (w *Window) outdated() bool { return w.runOf != w.doc.revision }

// restart abandons the run and begins one of the project as it is now.
func (w *Window) restart(first wish) {
	if w.run != nil {
		w.run.stop()
	}
	first.shortest, first.grid, first.threads = w.controls.shortest(), w.mapPanel.grid, w.threads
	w.run, w.runOf = startRunner(w.doc.project.Clone(), first), w.doc.revision
	w.awaited = first.playing || first.steps > 0
}

// advance goes on with the run, or starts over if it has ended or the project has been edited.
func (w *Window) advance(how wish) {
	if w.outdated() || w.run.current().over() {
		w.restart(how)
		return
	}
	w.awaited = true
	w.run.want(func(now *wish) { now.playing, now.steps = how.playing, now.steps+how.steps })
}

func (w *Window) runOrPause() {
	if w.run.current().playing {
		w.pause()
	} else {
		w.advance(wish{playing: true})
	}
}

func (w *Window) pause() { w.run.want(func(now *wish) { now.playing, now.steps = false, 0 }) }

func (w *Window) step() { w.advance(wish{steps: 1}) }

func (w *Window) reset() { w.restart(wish{}) }

func (w *Window) reportFailure(s status) {
	if s.err == nil || !w.awaited {
		return
	}
	w.awaited = false
	if problems, ok := errors.AsType[param.Problems](s.err); ok {
		w.showProblems("The project cannot run yet", problems)
	} else {
		w.showError("The run stopped", s.err)
	}
}
