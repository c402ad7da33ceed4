package app

import (
	"context"
	"errors"

	"alma/engine"
	"alma/engine/project"
	"alma/engine/report"
)

// writeResults runs the project from its start into a new folder, as `alma run --out` does. The
// run on the screen writes nothing, because it can go back.
func (w *Window) writeResults() {
	if len(w.doc.problems) > 0 {
		w.showProblems("The project cannot run yet", w.doc.problems)
		return
	}
	p, threads := w.state().Clone(), w.threads
	report.Ensure(p, report.SummaryKind)
	w.askForPath("Name a new folder for the results", w.doc.stem()+"-results", "", func(dir string) {
		w.inBackground("Running into "+dir, func(ctx context.Context, progress func(float64)) func() {
			err := runInto(ctx, p, dir, threads, progress)
			return func() {
				if err != nil {
					w.showError("The results are not complete", err)
				} else {
					w.controls.tell("Wrote the results to " + dir)
				}
			}
		})
	})
}

func runInto(ctx context.Context, p *engine.Project, dir string, threads int, progress func(float64)) error {
	folder := report.NewFolder(dir)
	sim, err := engine.Build(p, engine.Options{Threads: threads, Recorder: folder})
	if err == nil {
		err = folder.Begin(sim.Project(), project.MarshalFor(p, dir), false)
	}
	if err != nil {
		return err
	}
	for err = sim.Start(ctx); err == nil && !sim.Done(); err = sim.Step(ctx) {
		progress(float64(sim.StepsDone()) / float64(sim.Steps()))
	}
	return errors.Join(err, folder.Finish(sim.StepsDone(), sim.Digest(), err))
}
