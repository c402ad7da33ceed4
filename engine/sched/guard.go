package sched

import (
	"fmt"
	"slices"
	"time"

	"alma/engine/space"
)

// MaxGuardCells is the most cells that a guard map may have.
const MaxGuardCells = 25_000_000

// Guard is the guard map. It gives the result of taking turns one by one in order, while
// running at the same time the turns whose cells do not meet.
type Guard struct {
	space.Lattice
	sweep   Sweep
	classes Classes
	rounds
	// piles holds the pile of each row's cell, and piled the rows by pile.
	piles []uint8
	piled []int32
}

// Place is where a row stands.
type Place struct{ X, Y float32 }

// Sweep is a turn for each of some rows.
type Sweep struct {
	Rows []int32
	// Places holds the place of each row, which claims the cells within Reach of it.
	Places []Place
	Reach  float64
	// Take takes some turns one after another. They may touch only what lies in their claims.
	Take func(worker int, rows []int32) error
}

// Batch is the most rows that one call of Take is given.
const Batch = 256

// fewestTurns is the least that threads share.
const fewestTurns = 128

// NewGuard returns a guard map with square cells.
func NewGuard(plot space.Plot, side float64) (*Guard, error) {
	if cells := max(1, plot.Width/side) * max(1, plot.Height/side); cells > MaxGuardCells {
		return nil, fmt.Errorf("the guard map would have %.3g cells and the limit is %d; make its cells larger",
			cells, MaxGuardCells)
	}
	return &Guard{Lattice: space.NewLattice(plot, side, side)}, nil
}

// Claim returns the cells within reach of a place.
func (g *Guard) Claim(at Place, reach float64) space.Patch {
	return g.Patch(space.Around(float64(at.X), float64(at.Y), reach))
}

// InOrder takes turns one after another.
func InOrder(pool Pool, rows []int32, take func(worker int, rows []int32) error) error {
	return inOrderAs(pool, 0, rows, take)
}

func inOrderAs(pool Pool, worker int, rows []int32, take func(worker int, rows []int32) error) error {
	for batch := range slices.Chunk(rows, Batch) {
		if err := pool.Err(); err != nil {
			return err
		}
		if err := take(worker, batch); err != nil {
			return err
		}
	}
	return nil
}

// Run takes the turns of a sweep.
func (g *Guard) Run(pool Pool, s Sweep) error {
	if len(s.Rows) < fewestTurns {
		return InOrder(pool, s.Rows, s.Take)
	}
	g.sweep = s
	if g.fit(&g.Lattice, s.Reach); pool.threads == 1 {
		if pool.meter.start() { // more threads would share these turns
			defer pool.meter.stop(min(g.mostWorkers(), len(s.Rows)/fewestTurns), 1)
		}
		return InOrder(pool, s.Rows, s.Take)
	}
	switch err := g.takeWhileCheap(pool); {
	case err != nil || len(g.sweep.Rows) == 0:
		return err
	case s.Reach == 0:
		return g.runPiles(pool)
	}
	return g.runRounds(pool)
}

func (g *Guard) mostWorkers() int {
	if g.sweep.Reach == 0 {
		return min(g.Cells(), MaxClasses)
	}
	return g.most()
}

// takeWhileCheap takes turns off the sweep for as long as they cost less than sharing them would.
// In a table that fits the caches, cores pass its lines to and fro on nearly every turn.
func (g *Guard) takeWhileCheap(pool Pool) error {
	const sharingCosts, fitsCaches = 250 * time.Nanosecond, 1 << 18
	s := &g.sweep
	if !pool.crew.spins || len(s.Places) > fitsCaches {
		return nil
	}
	cheap, began := sharingCosts/time.Duration(pool.threads-1), time.Since(epoch)
	// The first turns find the caches cold, so they are given the time of some more.
	for taken := 0; len(s.Rows) > 0 && time.Since(epoch)-began < time.Duration(taken+fewestTurns)*cheap; {
		count := min(max(taken, 4), 4*Batch, len(s.Rows))
		if err := InOrder(pool, s.Rows[:count], s.Take); err != nil {
			return err
		}
		s.Rows, taken = s.Rows[count:], taken+count
	}
	return nil
}

// runPiles is for turns that claim one cell each. Cells are dealt into piles by a hash, which
// spreads a clump, and a worker takes the turns of a pile in their order.
func (g *Guard) runPiles(pool Pool) error {
	const rowsPerPiece, fewestInAPile, scrambler = 4096, 16, 0x9e3779b1
	s, count := &g.sweep, min(1+len(g.sweep.Rows)/fewestInAPile, MaxClasses)
	g.piles, g.piled = Sized(g.piles, len(s.Places)), Sized(g.piled, len(s.Rows))
	err := pool.Each(len(s.Places), rowsPerPiece, func(p Piece) error {
		for i, at := range s.Places[p.Low:p.High] {
			hash := uint32(g.CellAt(float64(at.X), float64(at.Y))) * scrambler
			g.piles[p.Low+i] = uint8(uint64(hash) * uint64(count) >> 32)
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = Group(pool, &g.classes, g.piled, s.Rows, count, func(low int, of []uint8) {
		for i, row := range s.Rows[low:][:len(of)] {
			of[i] = g.piles[row]
		}
	})
	if err != nil {
		return err
	}
	return g.runClasses(pool, count, func(p Piece) error {
		low, high := g.classes.Range(p.Number)
		return inOrderAs(pool, p.Worker, g.piled[low:high], s.Take)
	})
}

func (g *Guard) runClasses(pool Pool, count int, run func(Piece) error) error {
	if pool.meter.start() { // more threads would get more classes
		defer pool.meter.stop(max(count, g.mostWorkers()), pool.threads)
	}
	return pool.Each(count, 1, run)
}
