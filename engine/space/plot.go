// Package space holds the plot's geometry and the spatial index. X runs east and Y north, in
// metres from the south-west corner.
package space

import "math"

// Plot is the rectangle on which a model runs.
type Plot struct {
	Width, Height float64
	// Torus joins opposite edges.
	Torus bool
}

// Box is a rectangle. On a torus it may reach past the plot's edges.
type Box struct{ West, South, East, North float64 }

// Around returns the square that holds a circle.
func Around(x, y, radius float64) Box { return Box{x, y, x, y}.Grown(radius) }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.West - margin, b.South - margin, b.East + margin, b.North + margin}
}

// Centre returns the middle of the box.
func (b Box) Centre() (x, y float64) { return (b.West + b.East) / 2, (b.South + b.North) / 2 }

// Hectares returns the plot's area.
func (p Plot) Hectares() float64 { return p.Width * p.Height / 1e4 }

// Contains reports whether a point lies in [0, Width) × [0, Height).
func (p Plot) Contains(x, y float64) bool { return x >= 0 && x < p.Width && y >= 0 && y < p.Height }

// Offset returns the shortest way from the first point to the second.
func (p Plot) Offset(fromX, fromY, toX, toY float64) (east, north float64) {
	east, north = toX-fromX, toY-fromY
	if p.Torus {
		return shortest(east, p.Width), shortest(north, p.Height)
	}
	return east, north
}

func shortest(d, side float64) float64 {
	if d > side/2 {
		return d - side
	}
	if d < -side/2 {
		return d + side
	}
	return d
}

// Distance returns the length of the shortest way between two points.
func (p Plot) Distance(fromX, fromY, toX, toY float64) float64 {
	east, north := p.Offset(fromX, fromY, toX, toY)
	return math.Sqrt(east*east + north*north)
}

// Azimuth returns the direction of the shortest way, in radians clockwise from north.
func (p Plot) Azimuth(fromX, fromY, toX, toY float64) float64 {
	return wrap(math.Atan2(p.Offset(fromX, fromY, toX, toY)), 2*math.Pi)
}

// Place brings a point round the torus. It reports false for a point off a bounded plot.
func (p Plot) Place(x, y float64) (placedX, placedY float64, ok bool) {
	if p.Torus {
		x, y = wrap(x, p.Width), wrap(y, p.Height)
	}
	return x, y, p.Contains(x, y)
}

func wrap(v, side float64) float64 {
	if v >= 0 && v < side {
		return v
	}
	if v -= side * math.Floor(v/side); v < 0 || v >= side {
		return 0 // rounding landed on the seam
	}
	return v
}

// Stored rounds a point of the plot to the precision of a column without leaving the plot.
func (p Plot) Stored(x, y float64) (storedX, storedY float32) {
	return below(x, p.Width), below(y, p.Height)
}

func below(v, side float64) float32 {
	stored := float32(v)
	if float64(stored) >= side {
		return math.Nextafter32(stored, 0)
	}
	return stored
}
