package pesticide

// span is the square metres of one row from west up to east.
type span struct{ west, east int }

// spans are in order and apart.
type spans []span

// shared returns what lies in both.
func (a spans) shared(b spans) (both spans) {
	for len(a) > 0 && len(b) > 0 {
		if s := (span{max(a[0].west, b[0].west), min(a[0].east, b[0].east)}); s.west < s.east {
			both = append(both, s)
		}
		if a[0].east < b[0].east {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}

// without returns what does not lie in b.
func (a spans) without(b spans) spans {
	if len(a) == 0 {
		return nil
	}
	gaps, west := make(spans, 0, len(b)+1), 0
	for _, s := range b {
		gaps, west = append(gaps, span{west, s.west}), s.east
	}
	return a.shared(append(gaps, span{west, a[len(a)-1].east}))
}

// shape is an area, row by row from its southernmost.
type shape []spans

func (s shape) row(i int) spans {
	if i < 0 || i >= len(s) {
		return nil
	}
	return s[i]
}

// inset returns the square metres that have a square of this margin around them inside the shape.
func (s shape) inset(margin int) shape {
	if margin == 0 {
		return s
	}
	inner := make(shape, len(s))
	for i, row := range s {
		for j := 1; j <= margin && len(row) > 0; j++ {
			row = row.shared(s.row(i - j)).shared(s.row(i + j))
		}
		for _, wide := range row {
			if wide.east-wide.west > 2*margin {
				inner[i] = append(inner[i], span{wide.west + margin, wide.east - margin})
			}
		}
	}
	return inner
}
