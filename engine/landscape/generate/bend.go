package generate

import (
	"math"

	"alma/engine/landscape/cover"
	"alma/engine/random"
)

// noise returns a vector of up to 1 each way that changes smoothly over about a wavelength.
func noise(key random.Key, p vector, wavelength float64) vector {
	p = p.times(1 / wavelength)
	west, south := math.Floor(p.x), math.Floor(p.y)
	at := func(east, north int64) vector {
		bits := key.With(uint64((int64(west)+east)<<24 + int64(south) + north))
		return vector{float64(int32(bits)), float64(int32(bits >> 32))}.times(0x1p-31)
	}
	blend := func(a, b vector, t float64) vector { return a.plus(b.minus(a).times(ease(t))) }
	return blend(blend(at(0, 0), at(1, 0), p.x-west), blend(at(0, 1), at(1, 1), p.x-west), p.y-south)
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

// bend moves a point so that straight lines curve and the site keeps its outline.
func (m *maker) bend(p vector) cover.Point {
	const wavelength, sway, calm = 600, 55, 400
	by := noise(m.key, p, wavelength).times(sway)
	inland := func(at, side float64) float64 { return ease(min(at/calm, (side-at)/calm, 1)) }
	return cover.Point{X: p.x + by.x*inland(p.x, m.size.x), Y: p.y + by.y*inland(p.y, m.size.y)}
}

func (m *maker) bent(s shape) []cover.Point {
	const longestStraight = 30
	points := make([]cover.Point, 0, 32)
	for i, c := range s {
		along := s.next(i).minus(c.vector)
		steps := math.Ceil(along.length() / longestStraight)
		for step := 0.0; step < steps; step++ {
			points = append(points, m.bend(c.plus(along.times(step/steps))))
		}
	}
	return points
}
