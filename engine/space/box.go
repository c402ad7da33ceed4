package space

// Size returns a box's area in m², which is 0 if its edges cross.
func (b Box) Size() float64 { return max(b.East-b.West, 0) * max(b.North-b.South, 0) }

// Overlap returns what two boxes have in common. Its edges cross if that is nothing.
func (b Box) Overlap(other Box) Box {
	return Box{max(b.West, other.West), max(b.South, other.South), min(b.East, other.East), min(b.North, other.North)}
}
