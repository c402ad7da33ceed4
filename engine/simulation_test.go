package engine_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
	"alma/engine/state"
)

func TestHooksRunInListedOrder(t *testing.T) {
	p := lasting(2 * clock.Year)
	var calls []string
	for _, name := range []string{"b", "a"} {
		add(p, name, every(clock.Year), func(hook string, _ *engine.Tick) error { calls = append(calls, hook+" "+name); return nil })
	}
	enginetest.Run(t, p, 1)
	step := "run b, run a, end step b, end step a, "
	if got, want := strings.Join(calls, ", "), "populate b, populate a, start b, start a, "+step+step+"end run b, end run a"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestYearlyDailyAndTenMinuteBehaviorsShareOneClock(t *testing.T) {
	p := lasting(clock.Year)
	periods := []clock.Span{clock.Year, 10 * clock.Minute, clock.Day}
	ticks := make([]int64, len(periods))
	var lastMoment []clock.Span
	for i, period := range periods {
		add(p, "b", every(period), func(hook string, tick *engine.Tick) error {
			if hook != "run" {
				return nil
			}
			if ticks[i]++; tick.Count != ticks[i] || tick.Period != period || tick.Now != clock.Span(ticks[i])*period {
				t.Fatalf("tick %d of every %v is %+v", ticks[i], period, tick)
			}
			if tick.Now == clock.Year {
				lastMoment = append(lastMoment, period)
			}
			return nil
		})
	}
	if sim := enginetest.Run(t, p, 1); sim.StepsDone() != 365*144 || !slices.Equal(ticks, []int64{1, 365 * 144, 365}) {
		t.Errorf("%d steps gave %v ticks", sim.StepsDone(), ticks)
	}
	if !slices.Equal(lastMoment, periods) {
		t.Errorf("behaviors due together ran as %v", lastMoment)
	}
}

func TestCadencesAndLengthMustFitTheStep(t *testing.T) {
	p := lasting(7 * clock.Year)
	add(p, "a", every(2*clock.Year), nil)
	add(p, "b", every(3*clock.Year), nil)
	enginetest.Mentions(t, engine.Check(p).Err(), "behavior.b", "not a multiple", "run.length", "6 years or 8 years")
}

func TestAddingABehaviorLeavesOthersDrawsAlone(t *testing.T) {
	draw := func(others int) (first uint64) {
		p := lasting(clock.Year)
		for range others {
			add(p, "other", every(clock.Day), nil)
		}
		add(p, "drawer", every(clock.Year), func(hook string, tick *engine.Tick) error {
			if draws := tick.Random.Stream(7); hook == "run" {
				first = draws.Uint64()
			}
			return nil
		})
		enginetest.Run(t, p, 1)
		return first
	}
	if alone, among := draw(0), draw(2); alone != among || alone == 0 {
		t.Errorf("it drew %d alone and %d among others", alone, among)
	}
}

func TestAFaultEndsTheRunAndNamesItsPlace(t *testing.T) {
	p := lasting(9 * clock.Year)
	add(p, "faulty", every(clock.Year), func(_ string, tick *engine.Tick) error {
		if tick.Step == 3 {
			panic("out of range")
		}
		return nil
	})
	sim := enginetest.Start(t, p, 1)
	enginetest.Mentions(t, sim.Run(t.Context()), "step 3", "behavior.faulty", "out of range")
	enginetest.Mentions(t, sim.Snapshot(io.Discard), "mid-step")
}

func TestStopping(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	p := lasting(9 * clock.Year)
	add(p, "stopper", every(clock.Year), func(_ string, tick *engine.Tick) error {
		if tick.Step == 2 {
			stop()
		}
		return nil
	})
	sim := enginetest.Start(t, p, 1)
	if err := sim.Run(ctx); !errors.Is(err, context.Canceled) || sim.StepsDone() != 2 {
		t.Errorf("stopped after %d steps with %v", sim.StepsDone(), err)
	}
}

func TestKeptStateIsInDigestsAndSnapshots(t *testing.T) {
	p := lasting(clock.Year)
	var kept int64
	add(p, "keeper", func(s *engine.Setup) { s.Keep("count", state.Of(&kept)) }, nil)
	sim := enginetest.Start(t, p, 1)
	kept = 5
	digest, snapshot := sim.Digest(), snapshotOf(t, sim)
	if kept = 6; sim.Digest() == digest {
		t.Error("the digest missed a change")
	}
	if enginetest.Must(t, sim.Restore(snapshot)); kept != 5 || sim.Digest() != digest {
		t.Errorf("the restored count is %d", kept)
	}
}
