package sched_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/random"
	"alma/engine/sched"
	"alma/engine/space"
)

func TestGuardGivesEachCellItsClaimantsInOrder(t *testing.T) {
	ctx := t.Context()
	enginetest.Property(t, func(t *rapid.T) {
		plot := space.Plot{Width: 200, Height: 130, Torus: rapid.Bool().Draw(t, "torus")}
		guard, _ := sched.NewGuard(plot, rapid.Float64Range(2, 50).Draw(t, "cell"))
		draws, reach := random.Seed(rapid.Int64().Draw(t, "seed")).Stream(0), rapid.Float64Range(0, 8).Draw(t, "reach")
		// The second sweep finds the guard map as the first left it.
		for range 2 {
			claims := make([]space.Patch, draws.Index(600))
			got, want := make([][]int, guard.Cells()), make([][]int, guard.Cells())
			visit := func(visitors [][]int, turn int) {
				for cell := range guard.In(claims[turn]) {
					visitors[cell] = append(visitors[cell], turn)
				}
			}
			for turn := range claims {
				claims[turn] = guard.Patch(space.Around(draws.Between(0, plot.Width), draws.Between(0, plot.Height), reach))
				visit(want, turn)
			}
			err := guard.Run(sched.NewPool(ctx, 4), len(claims), func(turn int) space.Patch { return claims[turn] },
				func(_, turn int) error { visit(got, turn); return nil })
			if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("the turns did not reach the cells in their order (%v)", err)
			}
		}
	})
}

func TestTheEarliestFailureIsReported(t *testing.T) {
	err := sched.NewPool(t.Context(), 8).Each(1000, 1, func(p sched.Piece) error {
		if p.Number >= 500 {
			return fmt.Errorf("piece %d", p.Number)
		}
		return nil
	})
	enginetest.Mentions(t, err, "piece 500")
}

func TestAPanicOnAWorkerIsAnError(t *testing.T) {
	enginetest.Mentions(t, sched.NewPool(t.Context(), 4).Each(100, 1, func(sched.Piece) error { panic("broken") }), "broken")
}

func TestCancellingStopsBetweenPieces(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	done := 0
	err := sched.NewPool(ctx, 1).Each(100, 1, func(sched.Piece) error { done++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || done != 1 {
		t.Errorf("%d pieces ran, and the error is %v", done, err)
	}
}

func TestOrders(t *testing.T) {
	x, y := []float32{3, 1, 2, 1}, []float32{0, 9, 8, 7}
	draws := random.Seed(1).Stream(0)
	for order, want := range map[sched.Order][]int32{sched.Fixed: {3, 2, 1, 0}, sched.ByX: {1, 3, 2, 0}, sched.ByY: {0, 3, 2, 1}} {
		rows := []int32{3, 2, 1, 0}
		if order.Apply(rows, x, y, &draws); !slices.Equal(rows, want) {
			t.Errorf("%s: %v, want %v", order.Choices()[order], rows, want)
		}
	}
	shuffles, sorted := 0.0, []int32{0, 1, 2, 3, 4, 5, 6, 7}
	for range 50_000 {
		rows := slices.Clone(sorted)
		if sched.OccasionallyShuffled.Apply(rows, nil, nil, &draws); !slices.Equal(rows, sorted) {
			shuffles++
		}
	}
	enginetest.Near(t, "occasional shuffles in 50,000 steps", shuffles, 100, 40)
}
