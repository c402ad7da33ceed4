package light

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// laneOffsets[mask] lists the byte offsets of the lanes that are set in the mask.
var laneOffsets = func() (table [1 << lanes][lanes]int32) {
	for mask := range table {
		next := 0
		for lane := range int32(lanes) {
			if mask>>lane&1 == 1 {
				table[mask][next] = lane * laneBytes
				next++
			}
		}
	}
	return table
}()

//go:noescape
func lookAVX2(c *camera, offsets *[1 << lanes][lanes]int32) (seen int, grazed bool)

//go:noescape
func shadeAVX2(c *camera)

func (c *camera) look() bool {
	if !hasAVX2 {
		return c.lookPortable()
	}
	seen, grazed := lookAVX2(c, &laneOffsets)
	c.seen = c.seen[:seen]
	return grazed
}

func (c *camera) shade() {
	if !hasAVX2 {
		c.shadePortable()
		return
	}
	shadeAVX2(c)
}
