package light

import (
	"math"
	"slices"
)

// Sail light cuts the sky into squares of one degree. SORTIE-ND files the sun and the sails one row
// and column short of their whole degrees, and parameters have been fitted with that rule.
const (
	skyRows    = 90
	skyColumns = 360
	degree     = math.Pi / 180
)

// sailSky is the light of the open sky.
type sailSky struct {
	// lowest is the first row that is not dark.
	lowest int
	// below[r][c] is the light of column c under row r.
	below [skyRows + 1][skyColumns]float64
	total float64
}

func newSailSky(sky *Sky, minSunAngle float64) *sailSky {
	var beams [skyRows][skyColumns / 2]float64
	beamTotal, lowest := 0.0, max(int(minSunAngle)-1, 0)
	sky.mornings(0, 1, func(sinAltitude, cosAzimuth, beam float64) {
		other := func(v float64) float64 { return math.Sqrt(1 - v*v) }
		if row := max(wholeDegrees(sinAltitude, other(sinAltitude))-1, 0); row >= lowest {
			beams[row][max(wholeBearing(other(cosAzimuth), cosAzimuth)-1, 0)] += beam
		}
		beamTotal += 2 * beam
	})
	direct := sky.BeamFraction
	if beamTotal <= 0 {
		direct, beamTotal = 0, 1 // polar night
	}
	// Diffuse light falls on level ground, so a row counts by its area and the sine of its altitude.
	var diffuse [skyRows]float64
	diffuseTotal := 0.0
	for row := range diffuse {
		altitude := float64(row) * degree
		diffuse[row] = math.Sin(altitude+degree/2) * (math.Sin(altitude+degree) - math.Sin(altitude))
		diffuseTotal += diffuse[row] * (skyColumns - 1) // one short, as in SORTIE-ND
	}
	s := &sailSky{lowest: lowest}
	for row := s.lowest; row < skyRows; row++ {
		for column := range skyColumns {
			share := direct*beams[row][min(column, skyColumns-1-column)]/beamTotal + (1-direct)*diffuse[row]/diffuseTotal
			s.below[row+1][column] = s.below[row][column] + share
			s.total += share
		}
	}
	return s
}

// sail covers the columns from from up to to, and the rows from bottom up to top.
type sail struct {
	from, to, bottom, top int
	transmission          float64
}

// sailView adds up the light that passes a tree's sails, on one thread. It sweeps from the zenith
// down and stops only at the sails' edges, so it never paints the squares of the sky.
type sailView struct {
	tile, point sieve
	sky         *sailSky
	sails       []sail
	// The edges at each row form a chain: first[row] leads to one, and each to its next. An edge is
	// twice its sail's index, plus 1 for a top.
	first [skyRows]int32
	next  []int32
	// passes is the share of each column's light that gets through at the row reached.
	passes [skyColumns]float64
	_      [64]byte // keeps two workers' views off one cache line
}

const noEdge = -1

// add takes a sail, in two parts if it spans north.
func (v *sailView) add(s sail) {
	if s.top <= s.bottom {
		return
	}
	if s.from < 0 {
		s.from, s.to = s.from+skyColumns, s.to+skyColumns
	}
	if s.to > skyColumns {
		v.sails = append(v.sails, sail{0, s.to - skyColumns, s.bottom, s.top, s.transmission})
		s.to = skyColumns
	}
	v.sails = append(v.sails, s)
}

func (v *sailView) light() float64 {
	v.chainEdges()
	fill(v.passes[:], 1)
	light := v.sky.total
	for row := skyRows - 1; row > v.sky.lowest; row-- {
		for edge := v.first[row]; edge != noEdge; edge = v.next[edge] {
			s := &v.sails[edge/2]
			passes, below := v.passes[s.from:s.to], v.sky.below[row][s.from:s.to]
			if edge%2 == 1 {
				light -= dim(passes, below, s.transmission)
				continue
			}
			light -= dot(passes, below)
			v.lower(s)
			light += dot(passes, below)
		}
	}
	return light
}

// chainEdges puts the tops of each row before its bottoms.
func (v *sailView) chainEdges() {
	fill(v.first[:], noEdge)
	v.next = slices.Grow(v.next[:0], 2*len(v.sails))[:2*len(v.sails)]
	for i, s := range v.sails {
		v.next[2*i], v.first[s.bottom] = v.first[s.bottom], int32(2*i)
	}
	for i, s := range v.sails {
		v.next[2*i+1], v.first[s.top] = v.first[s.top], int32(2*i+1)
	}
}

// lower takes a sail away at its bottom edge. Dividing would not undo an opaque one, so its columns
// are worked out again from the sails that remain.
func (v *sailView) lower(gone *sail) {
	gone.transmission = 1
	fill(v.passes[gone.from:gone.to], 1)
	for i := range v.sails {
		s := &v.sails[i]
		for column := max(s.from, gone.from); s.top >= gone.bottom && column < min(s.to, gone.to); column++ {
			v.passes[column] *= s.transmission
		}
	}
}

// dim puts a sail before some columns and returns the light that it stops.
func dim(passes, light []float64, transmission float64) float64 {
	reaching := 0.0
	for i, share := range passes {
		reaching, passes[i] = reaching+float64(share*light[i]), share*transmission
	}
	return reaching * (1 - transmission)
}

func dot(a, b []float64) (sum float64) {
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

func fill[T any](values []T, v T) {
	for i := range values {
		values[i] = v
	}
}
