package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"alma/engine/clock"
	"alma/engine/grid"
	"alma/engine/memory"
	"alma/engine/param"
	"alma/engine/random"
	"alma/engine/sched"
)

// Simulation is one run of a project. Use it from one goroutine at a time. It pauses whenever
// nobody calls Step, and stops in mid-step when the context is cancelled.
type Simulation struct {
	project *Project
	// pool has all the threads that may be used, and busy says how many are.
	pool     sched.Pool
	busy     int
	recorder Recorder

	sections, behaviors []*entry
	populations         []Population
	grids               []*grid.Grid
	surfaces            []Surface
	gauges              []Gauge
	kept                []keptPart

	// enders holds the entries that are StepEnders, and tick is what each call is given.
	enders []*entry
	tick   Tick
	// meter is that of the entry which is being called, or nil.
	meter *sched.Meter
	// thrifty wraps the context of the present call.
	thrifty thrifty

	now, step clock.Span
	// failure is set when a step ends early, which leaves the state half changed.
	failure error
}

// entry is a component as it runs.
type entry struct {
	*Component
	key          random.Key
	period, lead clock.Span
	// wasDue is some multiple of the period.
	wasDue        clock.Span
	opens, closes []*Group
	words         []param.Word
	spent         time.Duration
	meter         sched.Meter
	watched       []watched
}

// isDue mostly needs no division, of which a ten-minute model would do millions for its yearly behaviors.
func (e *entry) isDue(now clock.Span) bool {
	if since := now - e.wasDue; since < 0 || since >= e.period {
		e.wasDue = now - now%e.period
	}
	return now == e.wasDue
}

func (e *entry) leave(g *Group) {
	e.closes = slices.DeleteFunc(e.closes, func(other *Group) bool { return other == g })
}

// hookKey keeps a hook from repeating the draws of Run.
func (e *entry) hookKey() random.Key { return e.key.Named("hook") }

// Project returns the project as it is run. Do not change it.
func (sim *Simulation) Project() *Project { return sim.project }

// Now returns the time since the start.
func (sim *Simulation) Now() clock.Span { return sim.now }

// StepLength returns the project's finest cadence.
func (sim *Simulation) StepLength() clock.Span { return sim.step }

// StepsDone returns the number of the step whose result the state is.
func (sim *Simulation) StepsDone() int64 { return int64(sim.now / sim.step) }

// Steps returns the number of steps in the whole run.
func (sim *Simulation) Steps() int64 { return int64(sim.project.Run.Length / sim.step) }

// Done reports whether the run has reached its end.
func (sim *Simulation) Done() bool { return sim.now >= sim.project.Run.Length }

// Failed reports whether a step ended early, after which only Restore can mend the state.
func (sim *Simulation) Failed() bool { return sim.failure != nil }

// Populations returns the trees and animals.
func (sim *Simulation) Populations() []Population { return sim.populations }

// Grids returns the grids.
func (sim *Simulation) Grids() []*grid.Grid { return sim.grids }

// Grid finds a grid by name, or returns nil.
func (sim *Simulation) Grid(name string) *grid.Grid {
	for _, g := range sim.grids {
		if g.Name == name {
			return g
		}
	}
	return nil
}

func (sim *Simulation) addGrid(g *grid.Grid) {
	sim.grids = append(sim.grids, g)
	sim.keep("grid."+g.Name, g)
}

// LimitThreads uses no more than n of the simulation's threads from now on.
func (sim *Simulation) LimitThreads(n int) { sim.busy = n }

// Recorder returns where output behaviors write, or nil.
func (sim *Simulation) Recorder() Recorder { return sim.recorder }

// Start creates the initial state and records it as step 0.
func (sim *Simulation) Start(ctx context.Context) error {
	callHooks(ctx, sim, Populator.Populate)
	sim.startEarly(ctx)
	callHooks(ctx, sim, Starter.Start)
	return sim.finishIfDone(ctx)
}

func (sim *Simulation) startEarly(ctx context.Context) {
	for _, e := range sim.behaviors {
		sim.now = min(sim.now, -e.lead/sim.step*sim.step)
	}
	for sim.now < 0 && sim.failure == nil {
		sim.advance(ctx)
	}
	sim.now = 0
}

// Step runs the behaviors that are due in the next step, in their listed order.
func (sim *Simulation) Step(ctx context.Context) error {
	if sim.failure == nil {
		sim.failure = ctx.Err()
	}
	if sim.failure != nil || sim.Done() {
		return sim.failure
	}
	sim.advance(ctx)
	for _, e := range sim.enders {
		if e.isDue(sim.now) {
			sim.call(ctx, e, e.hookKey(), e.Params.(StepEnder).EndStep)
			sim.checkFinite(e)
		}
	}
	return sim.finishIfDone(ctx)
}

func (sim *Simulation) advance(ctx context.Context) {
	sim.now += sim.step
	for _, e := range sim.behaviors {
		if !e.isDue(sim.now) || sim.now <= -e.lead {
			continue
		}
		for _, g := range e.opens {
			sim.call(ctx, e, sim.groupKey(g), g.Before)
		}
		sim.call(ctx, e, e.key, e.Params.(Behavior).Run)
		for _, g := range e.closes {
			sim.call(ctx, e, sim.groupKey(g).With(1), g.After)
		}
		sim.checkFinite(e)
	}
}

// Run takes all the remaining steps.
func (sim *Simulation) Run(ctx context.Context) error {
	for sim.failure == nil && !sim.Done() {
		_ = sim.Step(ctx) // kept in sim.failure
	}
	return sim.failure
}

func (sim *Simulation) finishIfDone(ctx context.Context) error {
	if sim.Done() {
		callHooks(ctx, sim, RunEnder.EndRun)
	}
	return sim.failure
}

func (sim *Simulation) groupKey(g *Group) random.Key {
	return random.Seed(sim.project.Run.Seed).Named("group." + g.Name)
}

func callHooks[Hook any](ctx context.Context, sim *Simulation, hook func(Hook, *Tick) error) {
	for _, e := range slices.Concat(sim.sections, sim.behaviors) {
		if part, ok := e.Params.(Hook); ok {
			sim.call(ctx, e, e.hookKey(), func(t *Tick) error { return hook(part, t) })
			sim.checkFinite(e)
		}
	}
}

func (sim *Simulation) call(ctx context.Context, e *entry, key random.Key, act func(*Tick) error) {
	if sim.failure != nil || act == nil {
		return
	}
	count, began := int64(sim.now/e.period), time.Since(epoch)
	sim.thrifty.Context, sim.meter = ctx, &e.meter
	sim.tick = Tick{
		Step: sim.StepsDone(), Count: count, Now: sim.now, Period: e.period,
		Random: key.With(uint64(count)), Pool: sim.workers(), Sim: sim,
	}
	sim.fail(e, sched.Protect(func() error { return act(&sim.tick) }))
	e.spent, sim.meter = e.spent+time.Since(epoch)-began, nil
}

func (sim *Simulation) workers() sched.Pool { return sim.pool.Limited(sim.busy).Metered(sim.meter) }

// fail records a part's error, if there is one.
func (sim *Simulation) fail(e *entry, err error) {
	if err != nil {
		sim.failure = fmt.Errorf("step %d, %s: %w", sim.StepsDone(), e.Path(), err)
	}
}

// thrifty also stops a pool's work once the memory is full.
type thrifty struct{ context.Context }

func (t *thrifty) Err() error {
	if err := t.Context.Err(); err != nil {
		return err
	}
	return memory.Check()
}
