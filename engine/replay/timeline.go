// Package replay lets a run go back. It keeps checkpoints, and reaches the steps between them by
// running again, which gives the same state.
package replay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"alma/engine"
)

// Budget is the memory that a timeline's checkpoints take at most, in bytes, besides one for each branch.
const Budget = 256 << 20

const (
	// A checkpoint is taken when the run has worked this many times as long as the last one took,
	// and at least shortestGap, so checkpoints cost little time and a rewind is short.
	workPerCheckpoint = 30
	shortestGap       = 40 * time.Millisecond
)

// Timeline is a run with its past. Use it from one goroutine at a time.
type Timeline struct {
	sim     *engine.Simulation
	threads int
	budget  int
	// eras holds the project that was run first, and then each branch. sim is of eras[era].
	eras []era
	era  int
	// checkpoints is in order of step.
	checkpoints []checkpoint
	// worked is the time spent in steps since the last checkpoint, and gap how much calls for the next.
	worked, gap time.Duration
}

type era struct {
	project *engine.Project
	// The era takes the steps after its checkpoint's. The first era has none, and starts afresh.
	checkpoint
}

type checkpoint struct {
	step  int64
	state []byte
}

// Start begins a run of a project that must not be changed afterwards.
func Start(ctx context.Context, p *engine.Project, threads, budget int) (*Timeline, error) {
	t := &Timeline{threads: threads, budget: budget, eras: []era{{project: p}}, gap: shortestGap}
	return t, t.enter(ctx, 0, checkpoint{})
}

// Fork returns a timeline with the same past, for another goroutine. It must begin with Rewind.
func (t *Timeline) Fork(threads int) *Timeline {
	return &Timeline{threads: threads, eras: slices.Clone(t.eras), checkpoints: slices.Clone(t.checkpoints)}
}

// Sim returns the simulation as it stands. A rewind or a branch may replace it.
func (t *Timeline) Sim() *engine.Simulation { return t.sim }

// Branches returns the steps at which the project was changed.
func (t *Timeline) Branches() (steps []int64) {
	for _, e := range t.eras[1:] {
		steps = append(steps, e.step)
	}
	return steps
}

func (t *Timeline) enter(ctx context.Context, era int, from checkpoint) (err error) {
	sim := t.sim
	if sim == nil || era != t.era || from.state == nil {
		if sim, err = engine.Build(t.eras[era].project, engine.Options{Threads: t.threads}); err != nil {
			return err
		}
	}
	if from.state == nil {
		err = sim.Start(ctx)
	} else {
		err = sim.Restore(from.state)
	}
	if err == nil {
		t.sim, t.era = sim, era
	}
	return err
}

// Step takes the next step.
func (t *Timeline) Step(ctx context.Context) error {
	began := time.Now()
	if err := t.sim.Step(ctx); err != nil {
		return err
	}
	step := t.sim.StepsDone()
	if next := t.era + 1; next < len(t.eras) && t.eras[next].step == step {
		return t.enter(ctx, next, t.eras[next].checkpoint)
	}
	if n := len(t.checkpoints); t.budget == 0 || n > 0 && t.checkpoints[n-1].step >= step {
		return nil
	}
	if t.worked += time.Since(began); t.worked < t.gap {
		return nil
	}
	began = time.Now()
	latest, err := t.capture()
	if err == nil {
		t.worked, t.gap = 0, max(t.gap, workPerCheckpoint*time.Since(began))
		t.keep(latest)
	}
	return err
}

func (t *Timeline) capture() (checkpoint, error) {
	var state bytes.Buffer
	if n := len(t.checkpoints); n > 0 {
		state.Grow(len(t.checkpoints[n-1].state) * 17 / 16)
	}
	err := t.sim.Snapshot(&state)
	return checkpoint{t.sim.StepsDone(), state.Bytes()}, err
}

// keep adds a checkpoint. Over budget, every other one goes and they are taken half as often.
func (t *Timeline) keep(latest checkpoint) {
	t.checkpoints = append(t.checkpoints, latest)
	for t.Size() > t.budget {
		var thinned []checkpoint
		for i := 1; i < len(t.checkpoints); i += 2 {
			thinned = append(thinned, t.checkpoints[i])
		}
		t.checkpoints, t.gap = thinned, min(2*t.gap, time.Hour)
	}
}

// Size returns the bytes that the checkpoints take.
func (t *Timeline) Size() (size int) {
	for _, c := range t.checkpoints {
		size += cap(c.state)
	}
	return size
}

// Rewind brings the run to the latest point from which steps lead to the wanted one. The caller
// takes those steps, and can give up between them.
func (t *Timeline) Rewind(ctx context.Context, step int64) error {
	era := 0
	for era+1 < len(t.eras) && t.eras[era+1].step <= step {
		era++
	}
	from := t.eras[era].checkpoint
	for _, c := range t.checkpoints {
		if c.step > from.step && c.step <= step {
			from = c
		}
	}
	if t.sim != nil && !t.sim.Failed() && t.sim.StepsDone() >= from.step && t.sim.StepsDone() <= step {
		return nil
	}
	return t.enter(ctx, era, from)
}

// Branch goes on from the present step with another project, and forgets the steps after it. If
// the state does not fit that project, nothing changes.
func (t *Timeline) Branch(p *engine.Project) error {
	sim, err := engine.Build(p, engine.Options{Threads: t.threads})
	if err != nil {
		return err
	}
	here, err := t.capture()
	if err != nil {
		return err
	}
	if sim.Project().Site.Plot() != t.sim.Project().Site.Plot() || sim.StepLength() != t.sim.StepLength() {
		return errors.New("the plot or the length of a step has changed; run the project from the start")
	}
	if err := sim.Restore(here.state); err != nil {
		return fmt.Errorf("%w; run the project from the start", err)
	}
	if t.era > 0 && t.eras[t.era].step == here.step {
		t.era--
	}
	t.eras = append(t.eras[:t.era+1], era{p, here})
	t.sim, t.era = sim, t.era+1
	t.checkpoints = slices.DeleteFunc(t.checkpoints, func(c checkpoint) bool { return c.step > here.step })
	return nil
}

// Seek is Rewind and the steps after it.
func (t *Timeline) Seek(ctx context.Context, step int64) error {
	err := t.Rewind(ctx, step)
	for err == nil && t.sim.StepsDone() < step && !t.sim.Done() {
		err = t.Step(ctx)
	}
	return err
}

// FrameAt seeks a step and returns its frame, with the individuals coloured by a member if one is named.
func (t *Timeline) FrameAt(ctx context.Context, step int64, layer engine.GridMemberName, member string) (*engine.Frame, error) {
	if err := t.Seek(ctx, step); err != nil {
		return nil, err
	}
	frame, err := t.sim.Frame(ctx, layer)
	if err == nil {
		t.sim.Shade(frame, member)
	}
	return frame, err
}
