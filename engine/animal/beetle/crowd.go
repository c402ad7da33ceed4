package beetle

import (
	"math/bits"
	"sync/atomic"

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
	// used holds the words that may have bits, by place in the list of adults.
	used []int32
}

func newCrowd(plot space.Plot) *crowd {
	c := &crowd{width: int(plot.Width), height: int(plot.Height), torus: plot.Torus}
	c.words = make([]uint64, (c.width+63)/64*c.height)
	return c
}

// empty wipes the map, and makes room in used for so many adults.
func (c *crowd) empty(pool sched.Pool, adults int) error {
	const sparse, wordsPerPiece = 32, 1 << 13
	used := c.used
	c.used = sched.Sized(used, adults)
	if len(c.words) < sparse*len(used) {
		return pool.Each(len(c.words), wordsPerPiece, func(p sched.Piece) error {
			clear(c.words[p.Low:p.High])
			return nil
		})
	}
	for _, word := range used {
		c.words[word] = 0
	}
	return nil
}

// add returns the word that it has changed. Shared says that other threads are adding too.
func (c *crowd) add(x, y int, shared bool) int32 {
	word := x>>6*c.height + y
	if shared {
		atomic.OrUint64(&c.words[word], 1<<(x&63))
	} else {
		c.words[word] |= 1 << (x & 63)
	}
	return int32(word)
}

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
