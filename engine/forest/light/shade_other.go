//go:build !amd64

package light

import "alma/engine/space"

func (v *sieve) sift(from *crowns, runs []space.Run) { v.siftPortable(from, runs) }

func (c *camera) look() { c.lookPortable() }

func (c *camera) shade(sky []vector) { c.shadePortable(sky) }
