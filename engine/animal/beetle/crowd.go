package beetle

import (
	"math/bits"

	"alma/engine/sched"
	"alma/engine/space"
)

// crowd has a bit for each square metre with an adult on it. Counting those near a place then
// reads a few neighbouring words, where a space.Index would chase each beetle.
type crowd struct {
	width, height int
	torus         bool
	// words holds strips of 64 m from the west, each from the south.
	words []uint64
	// marks holds the bits that are set.
	marks  []uint32
	lister sched.Lister[uint32]
}

func newCrowd(plot space.Plot) *crowd {
	c := &crowd{width: int(plot.Width), height: int(plot.Height), torus: plot.Torus}
	c.words = make([]uint64, (c.width+63)/64*c.height)
	return c
}

// fill sets the bits that add lists for each piece of n adults, and no others. One thread sets them,
// since several would pass the words to and fro.
func (c *crowd) fill(pool sched.Pool, n, size int, add func(p sched.Piece, marks []uint32) []uint32) (err error) {
	const sparse = 8
	words := c.words
	if len(words) < sparse*len(c.marks) {
		clear(words)
	} else {
		for _, bit := range c.marks {
			words[bit/64] = 0
		}
	}
	c.marks, err = c.lister.List(pool, n, size, add)
	for _, bit := range c.marks {
		words[bit/64] |= 1 << (bit % 64)
	}
	return err
}

// bit returns the place in the map of a square metre's.
func (c *crowd) bit(x, y int) uint32 { return uint32((x>>6*c.height+y)<<6 | x&63) }

// around counts the occupied square metres that are at most so many away along each axis.
func (c *crowd) around(x, y, reach int) (count int) {
	west, columns := c.span(x, reach, c.width)
	south, rows := c.span(y, reach, c.height)
	for columns > 0 {
		taken := min(columns, 64-west&63, c.width-west)
		mask, strip := ^uint64(0)>>(64-taken)<<(west&63), c.words[west>>6*c.height:][:c.height]
		for row := south; row < south+rows; row++ {
			if row < len(strip) {
				count += bits.OnesCount64(strip[row] & mask)
			} else {
				count += bits.OnesCount64(strip[row-len(strip)] & mask)
			}
		}
		if west, columns = west+taken, columns-taken; west == c.width {
			west = 0
		}
	}
	return count
}

// span returns the metres of an axis that lie within reach of one. On a torus they may wrap.
func (c *crowd) span(at, reach, size int) (first, count int) {
	switch first = at - reach; {
	case !c.torus:
		return max(first, 0), min(at+reach+1, size) - max(first, 0)
	case 2*reach >= size:
		return 0, size
	case first < 0:
		first += size
	}
	return first, 2*reach + 1
}
