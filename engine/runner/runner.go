// Package runner runs a project into a folder of results, with checkpoints, and resumes such a run.
package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"alma/engine"
	"alma/engine/project"
	"alma/engine/report"
)

// Options are the choices about a run. The callbacks may be nil, and are called on the caller's goroutine.
type Options struct {
	// Dir is the folder for the results. Without one nothing is written.
	Dir string
	// Overwrite replaces an earlier run in Dir. Otherwise Run refuses it with report.ErrNotEmpty.
	Overwrite bool
	// Resume makes Run go on with the run that Dir holds, if it holds one, and not with the project
	// that it is given.
	Resume bool
	// From is a snapshot to begin from, in place of the project's initial state.
	From []byte
	// Threads is the number of workers; 0 means one for each core.
	Threads int
	// CheckpointEvery is the wall time between checkpoints; 0 suits it to the run.
	CheckpointEvery time.Duration
	// Note is told what the user should know, such as what was left out of a data file.
	Note func(string)
	// Look sees the first state and that after each step, for progress or for measuring; its error
	// stops the run. A resumed run shows it only the states from the checkpoint on, and one that
	// was already done shows it none.
	Look func(*engine.Simulation) error
}

// Stopped is the error of a run that began and did not reach its end. Any other is a refusal.
// If the context was cancelled, it wraps context.Canceled.
type Stopped struct{ error }

func (s Stopped) Unwrap() error { return s.error }

// Run runs a project to its end and returns the digest. It adds the summary table to a project that
// lacks it. Once the context is cancelled, it ends the step and writes a checkpoint.
func Run(ctx context.Context, p *engine.Project, o Options) (digest string, err error) {
	if o.Resume {
		if digest, err := Resume(ctx, o); !errors.Is(err, report.ErrNoRun) {
			return digest, err
		}
	}
	p = p.Clone()
	report.Ensure(p, report.SummaryKind)
	r := newRun(o)
	if err := r.build(p); err != nil {
		return "", err
	}
	if r.folder != nil {
		if r.hasState {
			r.folder.SpunUpTo(r.sim.StepsDone())
		}
		if err := r.folder.Begin(r.sim.Project(), project.MarshalFor(p, o.Dir), o.Overwrite); err != nil {
			return "", err
		}
	}
	return r.toEnd(ctx)
}

// Resume goes on with the run in o.Dir from its last checkpoint, or from its start if it reached
// none. The files become what an unbroken run would have written. A refusal changes nothing.
func Resume(ctx context.Context, o Options) (digest string, err error) {
	r := newRun(o)
	if r.folder == nil {
		return "", report.ErrNoRun
	}
	defer r.folder.Release()
	held, err := r.folder.Reopen()
	if err != nil {
		return "", err
	}
	if held.Status == report.Done {
		r.note("the run was already done")
		return held.Digest, nil
	}
	p, err := project.ParseMoved(held.Project, held.ProjectFile, held.Resume.Folder)
	if err != nil {
		return "", err
	}
	p.Origin.File, p.Origin.Imported = held.Resume.Model, held.Imported
	if err := r.build(p); err != nil {
		return "", err
	}
	restored, err := r.folder.GoOn(r.sim, r.hasState)
	if err != nil {
		return "", err
	}
	r.hasState = r.hasState || restored
	if !engine.GivesSameResults(held.Version) {
		r.note("Alma %s began this run and this is %s, so the result may differ from that of either", held.Version, engine.Version)
	}
	r.note("going on from step %d of %d", r.sim.StepsDone(), r.sim.Steps())
	return r.toEnd(ctx)
}

// run is a run under way.
type run struct {
	Options
	// folder is nil if nothing is written.
	folder *report.Folder
	sim    *engine.Simulation
	// hasState is set once the simulation has been restored, and so needs no start.
	hasState bool
}

func newRun(o Options) *run {
	r := &run{Options: o}
	if o.Dir != "" {
		r.folder = report.NewFolder(o.Dir)
	}
	return r
}

func (r *run) note(format string, args ...any) {
	if r.Note != nil {
		r.Note(fmt.Sprintf(format, args...))
	}
}

// build sets the simulation up, and gives it the state From if there is one.
func (r *run) build(p *engine.Project) (err error) {
	options := engine.Options{Threads: r.Threads}
	if r.folder != nil {
		options.Recorder = r.folder
	}
	if r.sim, err = engine.Build(p, options); err != nil {
		return err
	}
	for _, note := range r.sim.Project().Origin.Notes[len(p.Origin.Notes):] {
		r.note("%s", note)
	}
	if r.hasState = r.From != nil; r.hasState {
		return r.sim.Restore(r.From)
	}
	return nil
}
