package skylark

import "alma/engine/random"

// The sides of territories, in cells. A home range is as wide as the widest.
const narrowest, widest = 5, 28

// block is a square of cells.
type block struct{ west, south, side int32 }

// centre is in metres.
func (k block) centre() (x, y float64) {
	half := float64(k.side) / 2
	return (float64(k.west) + half) * cellSide, (float64(k.south) + half) * cellSide
}

// pack fills the ground with squares from the south-west. Each free cell in turn is the corner of
// one that grows until it has about the score needed, and is dropped if it cannot.
func (g *ground) pack(potential []float64, needed float64, draws *random.Stream) (blocks []block) {
	sums := newRunningSums(g, potential)
	freeFrom := make([]int, g.columns) // by column: the first row above all squares
	for south := 0; south+narrowest <= g.rows; south++ {
		ahead := sums.from(south)
		free := 0 // the first column, from west on, not known to be free
		for west := 0; west+narrowest <= g.columns; west++ {
			for free = max(free, west); free < min(west+len(ahead)-1, g.columns) && freeFrom[free] <= south; {
				free++
			}
			if free-west < narrowest {
				continue
			}
			side := grow(ahead, west, free-west, needed*draws.Between(0.9, 1.1))
			if side == 0 {
				continue
			}
			blocks = append(blocks, block{int32(west), int32(south), int32(side)})
			for column := west; column < west+side; column++ {
				freeFrom[column] = south + side
			}
			west += side - 1
		}
	}
	return blocks
}

// grow returns the side at which a square reaches a score, or 0. ALMaSS counts the far corner twice
// at each widening. That is kept, because its values were fitted with the smaller squares that result.
func grow(sums [][]float64, west, room int, score float64) int {
	over := func(south, west, side int) float64 {
		top, base := sums[south+side], sums[south]
		return top[west+side] - top[west] - base[west+side] + base[west]
	}
	corners := 0.0
	for side := narrowest; side <= room; side++ {
		if side > narrowest {
			corners += over(side-1, west+side-1, 1)
		}
		if over(0, west, side)+corners >= score {
			return side
		}
	}
	return 0
}

// runningSums is a summed-area table of scores that keeps only the rows that a square can span.
type runningSums struct {
	ground    *ground
	potential []float64
	// lines[i][c] is the sum over the cells south of row first+i and west of column c.
	lines [][]float64
	first int
	cells []float64
}

func newRunningSums(g *ground, potential []float64) *runningSums {
	return &runningSums{ground: g, potential: potential, lines: [][]float64{make([]float64, g.columns+1)}, cells: make([]float64, g.columns)}
}

// from returns the lines from a row on. Rows must be asked for one after another.
func (r *runningSums) from(row int) [][]float64 {
	var spare []float64
	if row > r.first {
		spare, r.first = r.lines[0], row
		r.lines = append(r.lines[:0], r.lines[1:]...)
	}
	for len(r.lines) <= min(widest, r.ground.rows-row) {
		if spare == nil {
			spare = make([]float64, len(r.cells)+1)
		}
		clear(r.cells)
		for _, s := range r.ground.strips[row+len(r.lines)-1] {
			score, cells := float64(s.area)*r.potential[s.polygon], r.cells[s.from:s.to]
			for i := range cells {
				cells[i] += score
			}
		}
		below, sum := r.lines[len(r.lines)-1], 0.0
		for column, score := range r.cells {
			sum += score
			spare[column+1] = below[column+1] + sum
		}
		r.lines, spare = append(r.lines, spare), nil
	}
	return r.lines
}
