package light

import (
	"slices"
	"unsafe"

	"alma/engine/space"
)

// bundle is how eight crowns look from the viewpoint of the current photograph.
type bundle struct {
	east, north, distance vector
	// clearance is distance² − radius²; it is not positive under the crown.
	clearance vector
	// perTop and perBase are 1 over the rise to the top and the base of the crown.
	perTop, perBase vector
	transmission    vector
	// tangent is the root of the clearance, and NaN for a crown out of view. With girth, which is
	// the radius, it tells the vector kernel which fans a crown can touch. Under the crown they are
	// 0 and huge.
	tangent, girth vector //nolint:unused // only the assembly reads girth
}

// viewpoint is where a photograph is taken.
type viewpoint struct {
	x, y, z float32
	// row is the tree that takes it, which does not shade itself.
	row int32
}

// camera takes photographs on one thread. The vector kernels read its fields.
type camera struct {
	sieve
	dome *dome
	at   viewpoint

	bundles []bundle
	// listed holds crowns, each as the byte offset of its lane within bundles.
	listed []int32
	photo  []vector
	// sums holds the light of the photograph, added up by lane.
	sums vector
	_    [64]byte // keeps two workers' cameras off one cache line
}

const (
	bundleBytes = int32(unsafe.Sizeof(bundle{}))
	laneBytes   = 4
)

func newCamera(d *dome, plot space.Plot) *camera {
	return &camera{sieve: newSieve(plot, d.farthestRun, huge), dome: d, photo: make([]vector, len(d.open))}
}

// load readies the camera for photographs at some points near each other.
func (c *camera) load(canopy *canopy, points []space.Entry) {
	c.gather(canopy, points)
	c.bundles = slices.Grow(c.bundles[:0], c.count/lanes)[:c.count/lanes]
	c.listed = slices.Grow(c.listed[:0], c.count+lanes)
}

// lightAt returns the percentage of the open sky's light that reaches a viewpoint.
func (c *camera) lightAt(at viewpoint) float32 {
	c.at = at
	c.look()
	sky := c.dome.open
	if len(c.listed) > 0 {
		copy(c.photo, sky)
		sky = c.photo
		for _, offset := range c.listed {
			c.shadeIfGrazing(&c.bundles[offset/bundleBytes], offset%bundleBytes/laneBytes)
		}
	}
	c.shade(sky)
	v := &c.sums
	return ((v[0] + v[4]) + (v[1] + v[5])) + ((v[2] + v[6]) + (v[3] + v[7]))
}
