package light

import (
	"math"
	"slices"
	"unsafe"

	"alma/engine/space"
)

// bundle is eight crowns, and how they look from the viewpoint of the current photograph.
type bundle struct {
	x, y, radius, top, base, transmission vector
	row                                   [lanes]int32

	east, north, distance vector
	// clearance is distance² − radius²; it is not positive under the crown.
	clearance vector
	// perTop and perBase are 1 over the rise to the top and the base of the crown.
	perTop, perBase vector
}

// viewpoint is where a photograph is taken.
type viewpoint struct {
	x, y, z float32
	// row is the tree that takes it, which does not shade itself.
	row int32
}

// camera takes photographs on one thread. The vector kernels read its fields.
type camera struct {
	dome *dome
	at   viewpoint
	// width and height are the sides of a torus, and infinite on a bounded plot.
	width, height float32

	bundles []bundle
	crowns  int
	// seen holds the crowns in view, each as the byte offset of its lane within bundles.
	seen  []int32
	photo []vector
	_     [64]byte // keeps two workers' cameras off one cache line
}

const (
	bundleBytes = int32(unsafe.Sizeof(bundle{}))
	laneBytes   = 4
)

func newCamera(d *dome, plot space.Plot) *camera {
	c := &camera{dome: d, width: float32(math.Inf(1)), height: float32(math.Inf(1)), photo: make([]vector, len(d.open))}
	if plot.Torus {
		c.width, c.height = float32(plot.Width), float32(plot.Height)
	}
	return c
}

func (c *camera) empty() { c.bundles, c.crowns = c.bundles[:0], 0 }

// offer writes the crown to the next lane either way, which spares a branch that is hard to predict.
func (c *camera) offer(n *crown, keep bool) {
	i, lane := c.crowns/lanes, c.crowns%lanes
	if i == len(c.bundles) {
		c.bundles = slices.Grow(c.bundles, 1)[:i+1]
	}
	b := &c.bundles[i]
	b.x[lane], b.y[lane], b.radius[lane], b.top[lane] = n.x, n.y, n.radius, n.top
	b.base[lane], b.transmission[lane], b.row[lane] = n.base, n.transmission, n.row
	step := 0
	if keep {
		step = 1
	}
	c.crowns += step
}

// seal fills the last bundle with crowns that lie below every viewpoint.
func (c *camera) seal() {
	for c.crowns%lanes != 0 {
		c.offer(&crown{top: -math.MaxFloat32}, true)
	}
	c.bundles = c.bundles[:c.crowns/lanes]
	c.seen = slices.Grow(c.seen[:0], c.crowns+lanes)
}

func (c *camera) lane(offset int32) (*bundle, int32) {
	return &c.bundles[offset/bundleBytes], offset % bundleBytes / laneBytes
}

// lightAt returns the percentage of the open sky's light that reaches a viewpoint.
func (c *camera) lightAt(at viewpoint) float32 {
	c.at = at
	copy(c.photo, c.dome.open)
	if grazed := c.look(); grazed {
		c.seen = slices.DeleteFunc(c.seen, c.shadeIfGrazing)
	}
	c.shade()
	var a, b, d, e float32
	for i := range c.photo {
		v := &c.photo[i]
		a, b, d, e = a+(v[0]+v[4]), b+(v[1]+v[5]), d+(v[2]+v[6]), e+(v[3]+v[7])
	}
	return (a + b) + (d + e)
}
