package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"alma/engine"
	"alma/engine/files"
	"alma/engine/runner"
)

// Options are the choices about a sweep that leave its results alone.
type Options struct {
	// Threads is the number of workers; 0 means one for each core.
	Threads int
	// Memory is the budget in bytes; 0 means DefaultMemory. One run is always made, whatever it needs.
	Memory uint64
	// CheckpointEvery is the least wall time between a run's checkpoints; 0 means a minute.
	CheckpointEvery time.Duration
	// Progress, unless nil, is called some ten times a second on the caller's goroutine.
	Progress func(Progress)
}

// Stage is a part of a sweep's work, as a person would call it.
type Stage string

// The stages, in their order.
const (
	SpinningUp Stage = "spin-up"
	Searching  Stage = "search"
	Running    Stage = "runs"
	Gathering  Stage = "tables and figures"
)

// Progress says how far a stage is.
type Progress struct {
	Stage Stage
	// Done counts what has ended, earlier work included, and Share runs from 0 to 1.
	Done, Total int
	Share       float64
	// Left is the time that the stage still needs, or 0 if that cannot be told yet.
	Left time.Duration
}

func (p Progress) String() string {
	text := fmt.Sprintf("%s: %d of %d", p.Stage, p.Done, p.Total)
	if p.Total == 1 {
		text = fmt.Sprintf("%s: %.0f%%", p.Stage, 100*p.Share)
	}
	if left := p.Left.Round(time.Second); left > 0 {
		text += fmt.Sprintf(", about %v left", left)
	}
	return text
}

// teller returns a function that reports a stage, of which so much was done before.
func (o Options) teller(stage Stage, before, total int) func(ended int, begun float64) {
	began := time.Now()
	return func(ended int, begun float64) {
		work := float64(ended) + begun
		p := Progress{Stage: stage, Done: before + ended, Total: total, Share: (float64(before) + work) / float64(max(total, 1))}
		if work > 0 {
			p.Left = time.Duration(min(float64(time.Since(began))*(float64(total-before)-work)/work, 1e18))
		}
		if o.Progress != nil {
			o.Progress(p)
		}
	}
}

// Complete runs what is missing and gathers the results.
func (s *Sweep) Complete(ctx context.Context, o Options) (*Results, error) {
	if err := s.Run(ctx, nil, o); err != nil {
		return nil, err
	}
	return s.Gather(ctx, o)
}

// Run makes those of the listed runs that are missing; a nil list means all. A run that fails is
// recorded, and is no error here. It is safe to repeat, and to call from many processes at once:
// the first that needs a spin-up or a fit's search does it, and the others wait for that.
func (s *Sweep) Run(ctx context.Context, runs []int, o Options) error {
	if err := s.checkNumbers(runs...); err != nil {
		return err
	}
	total := len(runs)
	if runs == nil {
		runs, total = s.Missing(), s.runs()
	} else {
		runs = slices.DeleteFunc(slices.Clone(runs), func(run int) bool { return s.load(run) != nil })
	}
	if len(runs) == 0 {
		return nil
	}
	// Replicate by replicate, a sweep that is cut short has pairs, and its pace tells the time left.
	slices.SortStableFunc(runs, func(a, b int) int { return cmp.Compare((a-1)%s.Replicates, (b-1)%s.Replicates) })
	snapshot, err := s.getReady(ctx, o)
	if err != nil {
		return err
	}
	return newCrew(o).do(ctx, runs, func(ctx context.Context, job *shift) error {
		// A run's folder is locked if another process is at it.
		if err := s.makeRun(ctx, job, snapshot, cmp.Or(o.CheckpointEvery, time.Minute)); err != nil && !errors.Is(err, files.ErrLocked) {
			return fmt.Errorf("run %d: %w", job.job, err)
		}
		return nil
	}, o.teller(Running, total-len(runs), total))
}

// makeRun goes on from the run's checkpoint, if it has one. A run with a folder has none, since
// its files would have to be cut back to match.
func (s *Sweep) makeRun(ctx context.Context, job *shift, spunUp []byte, checkpointEvery time.Duration) error {
	const workPerCheckpoint = 50
	run, notes, o := job.job, &notebook{plan: s.plan}, runner.Options{From: spunUp}
	if s.Results.RunFolders {
		o.Dir, o.Overwrite = s.runPath(run), true
		if err := makeFolder(o.Dir); err != nil {
			return err
		}
	} else {
		if earlier, snapshot := s.decode(run, checkpointExtension); earlier != nil {
			notes.record, o.From = *earlier, snapshot
		}
		due := time.Now().Add(checkpointEvery)
		o.Look = func(sim *engine.Simulation) error {
			if began := time.Now(); began.After(due) && !sim.Done() {
				// The record may yet fit on a disk where the state does not, so the run goes on.
				_ = files.ReplaceOwn(s.runPath(run)+checkpointExtension, func(w io.Writer) error { return s.encode(w, run, &notes.record, sim) })
				due = time.Now().Add(max(checkpointEvery, workPerCheckpoint*time.Since(began)))
			}
			return nil
		}
	}
	v, replicate := s.place(run)
	r, err := notes.simulate(ctx, s.variants[v].settings, replicate, o, job)
	if err != nil {
		return err
	}
	return s.save(run, r)
}

// getReady does what all runs depend on, and returns the spun-up state if there is one.
func (s *Sweep) getReady(ctx context.Context, o Options) (snapshot []byte, err error) {
	if change := s.manifest.change(manifest{}); change != "" {
		return nil, fmt.Errorf("%s holds a sweep, and %s since it began; %w", s.dir, change, ErrChanged)
	}
	if err := errors.Join(s.verify(s.manifest.Files[2:]), makeFolder(filepath.Join(s.dir, runsFolder))); err != nil {
		return nil, err
	}
	if s.SpinUp != 0 {
		if snapshot = s.spunUp(); snapshot == nil {
			err = locked(ctx, s.dir, func() (err error) { snapshot, err = s.spinUp(ctx, o); return err })
		}
	}
	if err == nil && s.Design == Fit && !s.readSearch().Done {
		err = locked(ctx, s.dir, func() error { return s.search(ctx, snapshot, o) })
	}
	return snapshot, err
}

// makeFolder refuses a link, which in a folder from someone else could lead anywhere.
func makeFolder(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder; remove it", path)
	}
	return os.MkdirAll(path, 0o777)
}

func readOrdinary(path string) ([]byte, error) {
	if err := files.CheckOrdinary(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
