package app

import (
	"errors"

	"alma/engine/param"
)

func (w *Window) outdated() bool { return w.runOf != w.state() }

// restart abandons the run and begins one of the project as it is now.
func (w *Window) restart(first wish) {
	if w.run != nil {
		w.run.stop()
	}
	first.shortest, first.threads = w.controls.shortest(), w.threads
	w.run, w.runOf = startRunner(w.ctx, w.state(), first), w.state()
	w.awaited = first.playing || first.steps > 0
	w.inspector.attach()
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
	w.controls.show(w.run.current())
}

func (w *Window) pause() { w.run.want(func(now *wish) { now.playing, now.steps = false, 0 }) }

func (w *Window) step() { w.advance(wish{steps: 1}) }

func (w *Window) reset() { w.restart(wish{}) }

func (w *Window) seek(step int64) {
	if s := w.run.current(); s.ready {
		step = max(0, min(step, s.Furthest))
		w.run.want(func(now *wish) { now.playing, now.steps, now.seek = false, 0, &step })
		w.controls.show(w.run.current())
	}
}

func (w *Window) canBranch(s status) bool {
	return w.outdated() && s.Step > 0 && !s.seeking && s.err == nil && s.now < w.state().Run.Length
}

// branch runs on from the step shown with the project as it is now.
func (w *Window) branch() {
	run, state := w.run, w.state()
	if !w.canBranch(run.current()) {
		return
	}
	run.between(func(d *driver) {
		err := d.branch(state)
		go onUI(func() {
			problems, unfit := errors.AsType[param.Problems](err)
			switch {
			case w.run != run:
			case unfit:
				w.showProblems("The project cannot run yet", problems)
			case err != nil:
				w.showError("The run cannot branch", err)
			default:
				w.runOf = state
				w.inspector.attach()
				w.awaited = true
				run.want(func(now *wish) { now.playing = true })
			}
		})
	})
}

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
