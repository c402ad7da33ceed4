package column

import (
	"unsafe"

	"alma/engine/sched"
	"alma/engine/state"
)

// Vectors gives each row an array of its own. Removing rows moves only pointers, and new rows
// reuse the arrays of removed ones.
type Vectors struct {
	// firsts points to each array's first value, in a third of the cache that slices would take.
	firsts []*float64
	name   string
	width  int
}

// AddVectors adds a column of arrays of the given length.
func AddVectors(s *Set, name string, width int) (*Vectors, error) {
	return adopt(s, &Vectors{name: name, width: width})
}

// Name returns the member's name.
func (c *Vectors) Name() string { return c.name }

// At returns a row's array.
func (c *Vectors) At(row int) []float64 { return unsafe.Slice(c.firsts[row], c.width) }

func (c *Vectors) rowBytes() int {
	const pointer, value = 8, 8
	return pointer + value*c.width
}

// Spare arrays wait between the length and the capacity of firsts.
func (c *Vectors) resize(pool sched.Pool, rows int) {
	const valuesPerPiece = 1 << 14
	old := len(c.firsts)
	if spare := c.firsts[:cap(c.firsts)]; rows > len(spare) {
		c.firsts = resized(spare, rows)
	}
	c.firsts = c.firsts[:rows]
	must(pool.Unstoppable().Each(rows-old, 1+valuesPerPiece/(1+c.width), func(p sched.Piece) error {
		for row := old + p.Low; row < old+p.High; row++ {
			if c.firsts[row] == nil {
				c.firsts[row] = unsafe.SliceData(make([]float64, c.width))
			} else {
				clear(c.At(row))
			}
		}
		return nil
	}))
}

func (c *Vectors) move(to int, rows []int32) {
	for i, row := range rows {
		c.firsts[to+i], c.firsts[row] = c.firsts[row], c.firsts[to+i]
	}
}

func (c *Vectors) namesakeIn(s *Set) storage {
	namesake, _ := AddVectors(s, c.name, c.width)
	return namesake
}

func (c *Vectors) copyTo(namesake storage, rows []int32) {
	to := namesake.(*Vectors)
	for i, row := range rows {
		copy(to.At(len(to.firsts)-len(rows)+i), c.At(int(row)))
	}
}

func (c *Vectors) walk(codec *state.Codec) {
	for row := range c.firsts {
		state.Fixed(codec, c.At(row))
	}
}
