package sched

import (
	"fmt"
	"slices"

	"alma/engine/space"
)

// MaxGuardCells is the most cells that a guard map may have.
const MaxGuardCells = 25_000_000

// Guard is the guard map. It gives the result of taking turns one by one in order, while
// running at the same time the turns whose cells do not meet.
//
// Each turn joins the wave after the latest earlier turn that claimed any of its cells. Waves run
// one after another, so of two turns that want a cell the earlier always has it first.
type Guard struct {
	space.Lattice
	latest []int32 // by cell: the last wave to claim it, counted on from floor
	floor  int32
	waveOf []int32
	starts []int32
	turns  []int32
}

// NewGuard returns a guard map with square cells.
func NewGuard(plot space.Plot, side float64) (*Guard, error) {
	if cells := max(1, plot.Width/side) * max(1, plot.Height/side); cells > MaxGuardCells {
		return nil, fmt.Errorf("the guard map would have %.3g cells and the limit is %d; make its cells larger",
			cells, MaxGuardCells)
	}
	return &Guard{Lattice: space.NewLattice(plot, side, side)}, nil
}

// turnsPerPiece is small because one agent's turn can be long.
const turnsPerPiece = 32

// Run takes n turns. A turn may touch only what lies in the cells that it claims.
func (g *Guard) Run(pool Pool, n int, claim func(turn int) space.Patch, take func(worker, turn int) error) error {
	if pool.Threads() == 1 {
		return InAnyOrder(pool, n, take)
	}
	g.plan(n, claim)
	for wave := 0; wave+2 < len(g.starts); wave++ {
		turns := g.turns[g.starts[wave]:g.starts[wave+1]]
		err := InAnyOrder(pool, len(turns), func(worker, i int) error { return take(worker, int(turns[i])) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) plan(n int, claim func(turn int) space.Patch) {
	// Raising the floor stands in for clearing the map, which may be far larger than n.
	if g.latest == nil || g.floor > 1<<30 {
		g.latest, g.floor = make([]int32, g.Cells()), 0
	}
	g.waveOf = slices.Grow(g.waveOf[:0], n)[:n]
	g.starts = append(g.starts[:0], 0, 0)
	for turn := range n {
		patch, before := claim(turn), g.floor
		for cell := range g.In(patch) {
			before = max(before, g.latest[cell])
		}
		for cell := range g.In(patch) {
			g.latest[cell] = before + 1
		}
		wave := before - g.floor
		if int(wave)+2 == len(g.starts) {
			g.starts = append(g.starts, 0)
		}
		g.waveOf[turn] = wave
		g.starts[wave+2]++
	}
	g.floor += int32(len(g.starts))
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.turns = slices.Grow(g.turns[:0], n)[:n]
	for turn, wave := range g.waveOf {
		g.turns[g.starts[wave+1]] = int32(turn)
		g.starts[wave+1]++
	}
}

// InAnyOrder takes n turns that do not affect each other, spread evenly over the workers.
func InAnyOrder(pool Pool, n int, take func(worker, turn int) error) error {
	size := min(max(n/(16*pool.Threads()), turnsPerPiece), 4096)
	return pool.Each(n, size, func(p Piece) error {
		for turn := p.Low; turn < p.High; turn++ {
			if err := take(p.Worker, turn); err != nil {
				return err
			}
		}
		return nil
	})
}

// InOrder takes n turns one after another.
func InOrder(pool Pool, n int, take func(worker, turn int) error) error {
	pool.threads = 1
	return InAnyOrder(pool, n, take)
}
