package light

import (
	"golang.org/x/sys/cpu"

	"alma/engine/space"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI2

// setLanes[mask] lists the lanes that are set in the mask.
//
//nolint:unused // the assembly reads it
var setLanes = func() (table [1 << lanes][lanes]int32) {
	for mask := range table {
		next := 0
		for lane := range int32(lanes) {
			if mask>>lane&1 == 1 {
				table[mask][next] = lane
				next++
			}
		}
	}
	return table
}()

//go:noescape
func siftAVX2(v *sieve, from *crowns, runs []space.Run)

//go:noescape
func lookAVX2(c *camera)

//go:noescape
func shadeAVX2(c *camera, sky []vector)

func (v *sieve) sift(from *crowns, runs []space.Run) {
	if hasAVX2 {
		siftAVX2(v, from, runs)
	} else {
		v.siftPortable(from, runs)
	}
}

func (c *camera) look() {
	if hasAVX2 {
		lookAVX2(c)
	} else {
		c.lookPortable()
	}
}

func (c *camera) shade(sky []vector) {
	if hasAVX2 {
		shadeAVX2(c, sky)
	} else {
		c.shadePortable(sky)
	}
}
