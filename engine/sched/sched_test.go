package sched_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/random"
	"alma/engine/sched"
	"alma/engine/space"
)

func TestGuardGivesEachCellItsClaimantsInOrder(t *testing.T) {
	ctx := t.Context()
	enginetest.Property(t, func(t *rapid.T) {
		plot := space.Plot{Width: 200, Height: rapid.Float64Range(20, 300).Draw(t, "height"), Torus: rapid.Bool().Draw(t, "torus")}
		guard, _ := sched.NewGuard(plot, rapid.Float64Range(2, 50).Draw(t, "cell"))
		draws, reach := random.Seed(rapid.Int64().Draw(t, "seed")).Stream(0), max(0, rapid.Float64Range(-2, 8).Draw(t, "reach"))
		// The second sweep finds the guard map as the first left it.
		for range 2 {
			sweep := sched.Sweep{Reach: reach}
			got, want := make([][]int32, guard.Cells()), make([][]int32, guard.Cells())
			visit := func(visitors [][]int32, rows []int32) {
				for _, row := range rows {
					for cell := range guard.In(guard.Claim(sweep.Places[row], reach)) {
						visitors[cell] = append(visitors[cell], row)
					}
				}
			}
			clump := draws.Float()
			for row := range draws.Index(3000) {
				x, y := plot.Stored(draws.Between(0, plot.Width), draws.Between(0, plot.Height))
				if draws.Chance(clump) {
					x, y = x/10, y/10
				}
				sweep.Rows, sweep.Places = append(sweep.Rows, int32(row)), append(sweep.Places, sched.Place{X: x, Y: y})
			}
			random.Shuffle(&draws, sweep.Rows)
			visit(want, sweep.Rows)
			sweep.Take = func(_ int, rows []int32) error { visit(got, rows); return nil }
			if err := guard.Run(sched.NewPool(ctx, 2+draws.Index(8)), sweep); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("the turns did not reach the cells in their order (%v)", err)
			}
		}
	})
}

func TestShuffleFavoursNoPlaceAndIgnoresThreads(t *testing.T) {
	const n, tenth = 50_000, 5_000
	var results [2][]int32
	for i, threads := range []int{1, 5} {
		for row := range int32(n) {
			results[i] = append(results[i], row)
		}
		enginetest.Must(t, sched.Shuffle(sched.NewPool(t.Context(), threads), new(sched.Classes), results[i], make([]int32, n), random.Seed(3)))
	}
	var moves [10][10]float64
	rises := 0.0
	for place, row := range results[0] {
		if moves[row/tenth][place/tenth]++; place > 0 && row > results[0][place-1] {
			rises++
		}
	}
	for _, to := range moves {
		enginetest.Near(t, "the least moves between two tenths", slices.Min(to[:]), n/100, 100)
		enginetest.Near(t, "the most", slices.Max(to[:]), n/100, 100)
	}
	enginetest.Near(t, "rises", rises, n/2, 300)
	if !slices.Equal(results[0], results[1]) || len(slices.Compact(slices.Sorted(slices.Values(results[0])))) != n {
		t.Error("the shuffle lost rows, or depends on the threads")
	}
}

func TestAnIndexIsTheSameOnAllThreads(t *testing.T) {
	plot, draws := space.Plot{Width: 900, Height: 70}, random.Seed(1).Stream(0)
	entries := make([]space.Entry, 40_000)
	for i := range entries {
		entries[i] = space.Entry{X: float32(draws.Index(900)), Y: float32(draws.Index(70)), Row: int32(i)}
	}
	var got, want space.Index
	want.Build(plot, 3, entries)
	enginetest.Must(t, new(sched.Indexer).Build(sched.NewPool(t.Context(), 3), &got, want.Lattice, entries))
	for cell := range want.Cells() {
		if !slices.Equal(got.Cell(cell), want.Cell(cell)) {
			t.Fatalf("cell %d holds %v, want %v", cell, got.Cell(cell), want.Cell(cell))
		}
	}
}

func TestEachPieceRunsOnceUnderAFreeWorker(t *testing.T) {
	for _, threads := range []int{1, 2, 3, 16} {
		pool, busy := sched.NewPool(t.Context(), threads), make([]atomic.Bool, threads)
		for n := range 200 {
			visits, size, limit := make([]int, n), 1+n%7, 1+n%threads
			enginetest.Must(t, pool.Limited(limit).Each(n, size, func(p sched.Piece) error {
				if p.Worker >= limit || p.Low != p.Number*size || busy[p.Worker].Swap(true) {
					return fmt.Errorf("%+v is misnumbered, or its worker is busy", p)
				}
				defer busy[p.Worker].Store(false)
				// A loop within a loop shares the same threads.
				return pool.Each(p.High-p.Low, 1, func(inner sched.Piece) error { visits[p.Low+inner.Low]++; return nil })
			}))
			if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
				t.Fatalf("on %d threads the items had %v visits", limit, visits)
			}
			enginetest.Near(t, "a sum", float64(sched.Sum(pool, n, size, func(low, high int) int { return high - low })), float64(n), 0)
		}
	}
}

// The two pieces can end only if they run at once, also after the helper has gone to sleep.
func TestAHelperComesToEveryJob(t *testing.T) {
	pool := sched.NewPool(t.Context(), 2)
	for round := range 40 {
		time.Sleep(time.Duration(round) * 100 * time.Microsecond)
		var both sync.WaitGroup
		both.Add(2)
		enginetest.Must(t, pool.Each(2, 1, func(sched.Piece) error { both.Done(); both.Wait(); return nil }))
	}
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
	for order, want := range map[sched.Order][]int32{sched.Fixed: {3, 2, 1, 0}, sched.Reversed: {0, 1, 2, 3}, sched.ByX: {1, 3, 2, 0}, sched.ByY: {0, 3, 2, 1}} {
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
