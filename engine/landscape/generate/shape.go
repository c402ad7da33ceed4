package generate

import "math"

type vector struct{ x, y float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector  { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k} }
func (v vector) dot(w vector) float64   { return v.x*w.x + v.y*w.y }
func (v vector) left() vector           { return vector{-v.y, v.x} }
func (v vector) length() float64        { return math.Sqrt(v.dot(v)) }
func (v vector) unit() vector           { return v.times(1 / v.length()) }

// turned returns a unit vector turned by the angle with the given tangent.
func (v vector) turned(tangent float64) vector { return v.plus(v.left().times(tangent)).unit() }

// line is where normal·p is offset. What lies before it has less.
type line struct {
	normal vector
	offset float64
}

func (l line) moved(by float64) line   { return line{l.normal, l.offset + by} }
func (l line) flipped() line           { return line{l.normal.times(-1), -l.offset} }
func (l line) beyond(p vector) float64 { return l.normal.dot(p) - l.offset }

// border says what lies along a side of a shape.
type border uint8

const (
	plain border = iota
	// neighbour marks one of the two sides that meet between fields, so that they get one hedge.
	neighbour
	roadside
)

// corner is where a side begins.
type corner struct {
	vector
	border border
}

// shape is a ring that runs anticlockwise. Those that are cut are convex.
type shape []corner

func ring(points ...vector) (s shape) {
	for _, p := range points {
		s = append(s, corner{vector: p})
	}
	return s
}

func (s shape) next(i int) vector { return s[(i+1)%len(s)].vector }

// side returns the line of a side, before which the shape lies, and the side's length.
func (s shape) side(i int) (line, float64) {
	along := s.next(i).minus(s[i].vector)
	outward := along.unit().left().times(-1)
	return line{outward, outward.dot(s[i].vector)}, along.length()
}

func (s shape) area() (area float64) {
	for i, c := range s {
		area += c.left().dot(s.next(i)) / 2
	}
	return area
}

func (s shape) middle() (sum vector) {
	for _, c := range s {
		sum = sum.plus(c.vector)
	}
	return sum.times(1 / float64(len(s)))
}

// extent returns where the shape begins in a direction, and how far it reaches.
func (s shape) extent(direction vector) (from, reach float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, c := range s {
		low, high = min(low, c.dot(direction)), max(high, c.dot(direction))
	}
	return low, high - low
}

// before returns the part of the shape before a line, whose new side has the given border.
func (s shape) before(l line, b border) shape {
	part := make(shape, 0, len(s)+1)
	for i, c := range s {
		here, there := l.beyond(c.vector), l.beyond(s.next(i))
		if here < 0 {
			part = append(part, c)
		}
		if here < 0 != (there < 0) {
			crossing := corner{c.plus(s.next(i).minus(c.vector).times(here / (here - there))), c.border}
			if here < 0 {
				crossing.border = b
			}
			part = append(part, crossing)
		}
	}
	return part
}

// strip returns the part within half a width of a line.
func (s shape) strip(l line, width float64) shape {
	return s.before(l.moved(width/2), plain).before(l.flipped().moved(width/2), plain)
}

// beside returns the two parts that such a strip leaves.
func (s shape) beside(l line, width float64, b border) []shape {
	return []shape{s.before(l.moved(-width/2), b), s.before(l.flipped().moved(-width/2), b)}
}

// within returns the part that lies in a convex shape.
func (s shape) within(outer shape) shape {
	if len(outer) < 3 {
		return nil
	}
	for i := range outer {
		if side, length := outer.side(i); length > 1e-6 {
			s = s.before(side, plain)
		}
	}
	return s
}
