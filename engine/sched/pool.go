// Package sched spreads work over threads so that the result does not depend on their number.
package sched

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
)

// MaxThreads is the most threads that a pool may have.
const MaxThreads = 1024

// Pool runs pieces of work on up to a fixed number of threads.
type Pool struct {
	threads int
	ctx     context.Context
	crew    *crew
	meter   *Meter
}

// NewPool returns a pool that stops between pieces once ctx is done.
func NewPool(ctx context.Context, threads int) Pool {
	threads = max(threads, 1)
	return Pool{threads: threads, ctx: ctx, crew: &crew{spins: threads <= runtime.GOMAXPROCS(0), awake: make([]atomic.Bool, threads)}}
}

// ForLoading returns a pool for reading or making a map, which comes before any run and its threads.
func ForLoading() Pool {
	const most = 8
	return NewPool(context.Background(), min(runtime.GOMAXPROCS(0), most))
}

// Limited returns a pool with at most so many of the same threads.
func (p Pool) Limited(threads int) Pool {
	p.threads = min(max(threads, 1), p.threads)
	return p
}

// Alone works on the caller's thread and is never stopped.
var Alone = NewPool(context.Background(), 1)

// Unstoppable returns the same threads for work that must not be left half done.
func (p Pool) Unstoppable() Pool { return p.Until(context.Background()) }

// Until returns the same threads, stopped by another context.
func (p Pool) Until(ctx context.Context) Pool {
	p.ctx = ctx
	return p
}

// Threads returns the number of workers, for sizing scratch space. No result may depend on it.
func (p Pool) Threads() int { return p.threads }

// Err returns why the work should stop, if it should. A long piece asks now and then.
func (p Pool) Err() error { return p.ctx.Err() }

// Piece is a part of a range of items.
type Piece struct {
	Low, High int
	// Number counts pieces from 0. Merge sums and births in this order.
	Number int
	// Worker is below Threads, and no two pieces run under one at the same time.
	Worker int
}

// Pieces returns how many pieces Each cuts n items into.
func Pieces(n, size int) int { return (n + size - 1) / size }

// Each cuts n items into pieces of the given size and runs them all. Of several failures it
// returns that of the earliest piece.
func (p Pool) Each(n, size int, work func(Piece) error) error {
	switch {
	case n <= 0:
		return nil
	case n <= size: // a run may have millions of these
		return runPiece(p.ctx, work, Piece{High: n})
	case p.meter.start():
		defer p.meter.stop(Pieces(n, size), p.threads)
	}
	if p.threads == 1 {
		return p.inTurn(n, size, work)
	}
	j := newJob(p, n, size, work)
	p.crew.run(j)
	return j.err
}

func (p Pool) inTurn(n, size int, work func(Piece) error) (err error) {
	for number := 0; number*size < n && err == nil; number++ {
		err = runPiece(p.ctx, work, pieceOf(n, size, number, 0))
	}
	return err
}

func pieceOf(n, size, number, worker int) Piece {
	return Piece{number * size, min((number+1)*size, n), number, worker}
}

func runPiece(ctx context.Context, work func(Piece) error, piece Piece) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return Protect(func() error { return work(piece) })
}

// Protect turns a panic into an error, so a faulty model ends its run and not the program.
func Protect(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal fault: %v", fault)
		}
	}()
	return work()
}
