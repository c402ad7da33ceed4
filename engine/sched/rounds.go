package sched

import (
	"bytes"
	"math"
	"slices"

	"alma/engine/memory"
	"alma/engine/space"
)

// rounds is how a guard map shares turns that reach beyond a cell.
//
// The map is cut into strips, and a worker takes the turns of a strip in their order. A turn that
// claims cells of two strips is put off, and blocks its cells, so that later turns which want them
// are put off too. Those head the next round, whose strips are cut elsewhere.
type rounds struct {
	strips
	// blocked holds, by cell, the last round in which it was.
	blocked []uint32
	round   uint32
	// waiting holds the round's turns in order, and grouped the same by strip.
	waiting, grouped []turn
	// putOff holds 1 for each of the waiting turns that is.
	putOff []uint8
	// batches has one for each strip.
	batches [][Batch]int32
}

type turn struct {
	// number is its place among the waiting.
	number, row int32
	claim       space.Patch
}

func (g *Guard) runRounds(pool Pool) error {
	// Blocking spreads with the turns that a round takes in, so their number is adjusted as it goes.
	const most = 1 << 16
	g.waiting = g.waiting[:0]
	intake := min(most, max(fewestTurns, 4*g.Cells()))
	for rows := g.sweep.Rows; len(rows) > 0 || len(g.waiting) > 0; {
		fresh := min(intake, len(rows))
		if err := g.takeIn(pool, rows[:fresh]); err != nil {
			return err
		}
		rows = rows[fresh:]
		before := len(g.waiting)
		if err := g.runRound(pool); err != nil {
			return err
		}
		left := len(g.waiting)
		if left*8 > before {
			intake = max(fewestTurns, intake/2)
		} else if left*32 < before {
			intake = min(most*pool.threads/2, intake*2)
		}
		if stuck := left*4 > before*3; stuck || len(rows) == 0 && left < fewestTurns {
			if err := g.flush(pool); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Guard) takeIn(pool Pool, rows []int32) error {
	const rowsPerPiece, ahead = 1024, 8
	s, old := &g.sweep, len(g.waiting)
	g.waiting = slices.Grow(g.waiting, len(rows))[:old+len(rows)]
	return pool.Each(len(rows), rowsPerPiece, func(p Piece) error {
		for i := p.Low; i < p.High; i++ {
			if i%ahead == 0 {
				memory.Prefetch(s.Places, rows[min(i+ahead, p.High):min(i+2*ahead, p.High)])
			}
			g.waiting[old+i] = turn{int32(old + i), rows[i], g.Claim(s.Places[rows[i]], s.Reach)}
		}
		return nil
	})
}

// flush takes the waiting turns on one thread.
func (g *Guard) flush(pool Pool) error {
	g.piled = g.piled[:0]
	for _, t := range g.waiting {
		g.piled = append(g.piled, t.row)
	}
	g.waiting = g.waiting[:0]
	return InOrder(pool, g.piled, g.sweep.Take)
}

// runRound leaves in g.waiting the turns that it put off.
func (g *Guard) runRound(pool Pool) error {
	if g.blocked == nil || g.round == math.MaxUint32 {
		g.blocked, g.round = make([]uint32, g.Cells()), 0
	}
	g.round++
	count := g.cut(g.waiting, pool.threads, g.round%2 == 0)
	if count < 2 {
		return nil
	}
	g.grouped, g.putOff, g.batches = Sized(g.grouped, len(g.waiting)), Sized(g.putOff, len(g.waiting)), Sized(g.batches, count)
	clear(g.putOff)
	err := Group(pool, &g.classes, g.grouped, g.waiting, 2*count, func(low int, of []uint8) { g.classify(g.waiting[low:], of) })
	if err == nil {
		err = g.runClasses(pool, count, func(p Piece) error { return g.runStrip(pool, p.Worker, p.Number, count) })
	}
	left := 0
	for next := 0; ; left++ {
		gap := bytes.IndexByte(g.putOff[next:], 1)
		if gap < 0 {
			break
		}
		g.waiting[left], next = g.waiting[next+gap], next+gap+1
		g.waiting[left].number = int32(left)
	}
	g.waiting = g.waiting[:left]
	return err
}

func (g *Guard) class(class int) []turn {
	low, high := g.classes.Range(class)
	return g.grouped[low:high]
}

func (g *Guard) runStrip(pool Pool, worker, strip, count int) error {
	ahead, behind := g.class(2*strip+1), g.class(2*((strip+count-1)%count)+1)
	for _, t := range ahead {
		g.putOff[t.number] = 1
	}
	for batch := range slices.Chunk(g.class(2*strip), Batch) {
		rows := g.batches[strip][:0]
		for i := range batch {
			t := &batch[i]
			for ; len(ahead) > 0 && ahead[0].number < t.number; ahead = ahead[1:] {
				g.block(ahead[0].claim, strip)
			}
			for ; len(behind) > 0 && behind[0].number < t.number; behind = behind[1:] {
				g.block(behind[0].claim, strip)
			}
			if g.isBlocked(t.claim) {
				g.block(t.claim, strip)
				g.putOff[t.number] = 1
			} else {
				rows = append(rows, t.row)
			}
		}
		if err := inOrderAs(pool, worker, rows, g.sweep.Take); err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) isBlocked(claim space.Patch) bool {
	// Most claims are small, and a loop over one or two cells is a branch that cannot be predicted.
	west, east := g.ColumnsOf(claim)
	if south, north := g.RowsOf(claim); uint(east-west)|uint(north-south) <= 1 {
		south, north = south*g.Columns, north*g.Columns
		return max(g.blocked[south+west], g.blocked[south+east], g.blocked[north+west], g.blocked[north+east]) == g.round
	}
	for cell := range g.In(claim) {
		if g.blocked[cell] == g.round {
			return true
		}
	}
	return false
}

func (g *Guard) block(claim space.Patch, strip int) {
	for cell := range g.In(claim) {
		if g.stripOfCell(cell) == strip {
			g.blocked[cell] = g.round
		}
	}
}
