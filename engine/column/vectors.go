package column

import (
	"alma/engine/sched"
	"alma/engine/state"
)

// Vectors gives each row an array of its own. Removing rows moves only the slice headers, and
// new rows reuse the arrays of removed ones.
type Vectors struct {
	V     [][]float64
	name  string
	width int
}

// AddVectors adds a column of arrays of the given length.
func AddVectors(s *Set, name string, width int) (*Vectors, error) {
	return adopt(s, &Vectors{name: name, width: width})
}

// Name returns the member's name.
func (c *Vectors) Name() string { return c.name }

func (c *Vectors) rowBytes() int {
	const header, value = 24, 8
	return header + value*c.width
}

// Spare arrays wait between the length and the capacity of V.
func (c *Vectors) resize(pool sched.Pool, rows int) {
	const valuesPerPiece = 1 << 14
	old := len(c.V)
	if spare := c.V[:cap(c.V)]; rows > len(spare) {
		c.V = resized(spare, rows)
	}
	c.V = c.V[:rows]
	must(pool.Unstoppable().Each(rows-old, 1+valuesPerPiece/(1+c.width), func(p sched.Piece) error {
		for row := old + p.Low; row < old+p.High; row++ {
			if c.V[row] == nil {
				c.V[row] = make([]float64, c.width)
			} else {
				clear(c.V[row])
			}
		}
		return nil
	}))
}

func (c *Vectors) move(to int, rows []int32) {
	for i, row := range rows {
		c.V[to+i], c.V[row] = c.V[row], c.V[to+i]
	}
}

func (c *Vectors) namesakeIn(s *Set) storage {
	namesake, _ := AddVectors(s, c.name, c.width)
	return namesake
}

func (c *Vectors) copyTo(namesake storage, rows []int32) {
	to := namesake.(*Vectors).V
	for i, row := range rows {
		copy(to[len(to)-len(rows)+i], c.V[row])
	}
}

func (c *Vectors) walk(codec *state.Codec) {
	for _, values := range c.V {
		state.Fixed(codec, values)
	}
}
