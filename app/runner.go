package app

import (
	"context"
	"sync"
	"time"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/report/picture"
	"alma/engine/sched"
)

// runner drives one simulation on a goroutine of its own. The engine never waits for the window:
// it leaves its newest status and frame here, and the window fetches them at its own pace.
type runner struct {
	stop  context.CancelFunc
	nudge chan struct{}
	ended chan struct{}

	mu      sync.Mutex
	wish    wish
	status  status
	frame   *engine.Frame
	history picture.History
}

// wish is what the window wants of the run.
type wish struct {
	playing bool
	// steps is how many single steps have been asked for and not yet begun.
	steps int
	// shortest is the least time that the whole run should take, so that it can be watched.
	shortest time.Duration
	threads  int
	frame    bool
	grid     engine.GridMemberName
}

// status is where the run stands.
type status struct {
	ready, playing  bool
	step, steps     int64
	now, stepLength clock.Span
	individuals     int
	left            time.Duration
	// digest is set once the run is done, and err if it could not start or has failed.
	digest string
	err    error
}

func (s status) over() bool { return s.digest != "" || s.err != nil }

// startRunner takes over the project, which must not be edited afterwards.
func startRunner(p *engine.Project, first wish) *runner {
	ctx, stop := context.WithCancel(context.Background())
	r := &runner{stop: stop, nudge: make(chan struct{}, 1), ended: make(chan struct{}), wish: first}
	r.wish.frame, r.history.Length = true, p.Run.Length
	go func() {
		defer close(r.ended)
		if err := sched.Protect(func() error { return r.drive(ctx, p) }); ctx.Err() == nil {
			r.locked(func() { r.status.err = err })
		}
	}()
	return r
}

func (r *runner) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

// want changes the wish, and returns at once.
func (r *runner) want(change func(w *wish)) {
	r.locked(func() { change(&r.wish) })
	select {
	case r.nudge <- struct{}{}:
	default:
	}
}

func (r *runner) current() (s status) {
	r.locked(func() { s, s.playing = r.status, r.wish.playing && !r.status.over() })
	return s
}

// newestFrame returns the last frame made, and asks for a newer one if the run has moved on.
func (r *runner) newestFrame() (f *engine.Frame) {
	r.want(func(w *wish) {
		f = r.frame
		w.frame = w.frame || f == nil || f.Now != r.status.now
	})
	return f
}

func (r *runner) chart(s picture.Subject) (c picture.Chart) {
	r.locked(func() { c = r.history.Chart(s) })
	return c
}

func (r *runner) subjects() (subjects []picture.Subject, featured int) {
	r.locked(func() { subjects, featured = r.history.Subjects() })
	return subjects, featured
}

func (r *runner) drive(ctx context.Context, p *engine.Project) error {
	sim, err := engine.Build(p, engine.Options{})
	if err != nil {
		return err
	}
	if err := sim.Start(ctx); err != nil {
		return err
	}
	samples := r.publish(sim, nil, 0)
	var lastStep time.Time
	var pace float64 // seconds a step, smoothed
	for ctx.Err() == nil {
		var w wish
		r.locked(func() { w, r.wish.frame, r.wish.steps = r.wish, false, max(0, r.wish.steps-1) })
		sim.LimitThreads(w.threads)
		if w.frame {
			frame, err := sim.Frame(ctx, w.grid)
			if err != nil {
				return err
			}
			r.locked(func() { r.frame = frame })
		}
		interval := w.shortest / time.Duration(max(sim.Steps(), 1))
		if wait := interval - time.Since(lastStep); sim.Done() || w.steps == 0 && (!w.playing || wait > 0) {
			r.rest(ctx, w.playing && !sim.Done(), wait)
			continue
		}
		began := time.Now()
		// Timers fire late, so a step is dated when it was due and the next ones catch up.
		if lastStep = lastStep.Add(interval); w.steps > 0 || began.Sub(lastStep) > 50*time.Millisecond {
			lastStep = began
		}
		if err := sim.Step(ctx); err != nil {
			return err
		}
		pace += (max(time.Since(began), interval).Seconds() - pace) / float64(min(sim.StepsDone(), 20))
		samples = r.publish(sim, samples, pace)
	}
	return nil
}

// rest waits for a new wish, or while playing until the next step is due.
func (r *runner) rest(ctx context.Context, playing bool, wait time.Duration) {
	var due <-chan time.Time
	if playing {
		due = time.After(wait)
	}
	select {
	case <-ctx.Done():
	case <-r.nudge:
	case <-due:
	}
}

func (r *runner) publish(sim *engine.Simulation, samples []engine.Sample, pace float64) []engine.Sample {
	s := status{ready: true, step: sim.StepsDone(), steps: sim.Steps(), now: sim.Now(), stepLength: sim.StepLength()}
	s.left = time.Duration(pace * float64(s.steps-s.step) * float64(time.Second))
	for _, p := range sim.Populations() {
		s.individuals += p.Count()
	}
	if sim.Done() {
		s.digest = sim.Digest()
	}
	samples = sim.ReadGauges(sim.Measure(samples[:0]))
	r.locked(func() {
		r.status = s
		r.history.Record(s.now, samples)
	})
	return samples
}
