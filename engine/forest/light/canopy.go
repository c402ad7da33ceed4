package light

import (
	"math"
	"slices"

	"alma/engine/forest"
	"alma/engine/sched"
	"alma/engine/space"
)

// crown is a cylinder that casts shade.
type crown struct {
	x, y, radius, top, base, transmission float32
	row                                   int32
}

// patch is the crowns of one cell of the tree index, the tallest first.
type patch struct {
	crowns          []crown
	x, y            float32
	tallest, widest float32
}

// canopy is the crowns that cast shade, laid out for searches. Light behaviors share it.
type canopy struct {
	trees           *forest.Trees
	madeAt          uint64
	lattice         space.Lattice
	crowns          []crown
	patches         []patch
	tallest, widest float32
}

func (k *Sky) currentCanopy(pool sched.Pool) (*canopy, error) {
	c, t := &k.canopy, k.canopy.trees
	if c.madeAt == t.Version() {
		return c, nil
	}
	sizes, err := t.Crowns(pool)
	if err != nil {
		return nil, err
	}
	index, err := t.CrownedIndex(pool)
	if err != nil {
		return nil, err
	}
	c.lattice = index.Lattice
	c.crowns = slices.Grow(c.crowns[:0], len(index.Entries))[:len(index.Entries)]
	c.patches = slices.Grow(c.patches[:0], index.Cells())[:index.Cells()]
	err = pool.Each(index.Cells(), 128, func(p sched.Piece) error {
		for cell := p.Low; cell < p.High; cell++ {
			low, high := index.Range(cell)
			x, y := index.Bounds(cell).Centre()
			here := patch{crowns: c.crowns[low:high], x: float32(x), y: float32(y)}
			for i, e := range index.Entries[low:high] {
				size := sizes[e.Row]
				here.crowns[i] = crown{e.X, e.Y, size.Radius, e.Height, e.Height - size.Depth, float32(k.transmission(t, int(e.Row))), e.Row}
				here.tallest, here.widest = max(here.tallest, e.Height), max(here.widest, size.Radius)
			}
			c.patches[cell] = here
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	c.madeAt, c.tallest, c.widest = t.Version(), 0, 0
	for i := range c.patches {
		c.tallest, c.widest = max(c.tallest, c.patches[i].tallest), max(c.widest, c.patches[i].widest)
	}
	return c, nil
}

// gather hands the camera every crown that could show in a photograph taken within a box, at or
// above a height. Neighbouring photographs share this one search.
func (c *canopy) gather(cam *camera, box space.Box, lowest float32) {
	const slack = 0.05 // covers float32 rounding; the camera makes the exact test
	run := cam.dome.farthestRun
	centreX, centreY := box.Centre()
	x, y := float32(centreX), float32(centreY)
	halfX, halfY := float32(box.East-centreX)+slack, float32(box.North-centreY)+slack
	halfCell := float32(c.lattice.CellWidth / 2)

	cam.empty()
	reach := c.widest + max(c.tallest-lowest, 0)*run + slack
	for cell := range c.lattice.In(c.lattice.Patch(box.Grown(float64(reach)))) {
		p := &c.patches[cell]
		toCell := squared(gap(p.x-x, cam.width, halfX+halfCell), gap(p.y-y, cam.height, halfY+halfCell))
		for i := range p.crowns {
			n := &p.crowns[i]
			shadow := (n.top - lowest) * run
			if farthest := p.widest + shadow; shadow <= 0 || farthest*farthest < toCell {
				break
			}
			reach := n.radius + shadow
			cam.offer(n, squared(gap(n.x-x, cam.width, halfX), gap(n.y-y, cam.height, halfY)) <= reach*reach)
		}
	}
	cam.seal()
}

func squared(a, b float32) float32 { return float32(a*a) + float32(b*b) }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// gap returns how far an offset, taken the short way round, reaches past a half-width.
func gap(offset, side, half float32) float32 {
	offset = abs(offset)
	if offset > side/2 {
		offset = side - offset
	}
	offset -= half
	return (offset + abs(offset)) / 2
}
