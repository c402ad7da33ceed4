package generate

import (
	"math"

	"alma/engine/landscape/cover"
)

var (
	largeRoad, smallRoad, track = cover.Named("large road"), cover.Named("small road"), cover.Named("track")
	meadow, bank, stream        = cover.Named("wet natural grass"), cover.Named("riverside plants"), cover.Named("stream")
)

// Widths in metres.
const (
	largeRoadWidth, smallRoadWidth, trackWidth = 9, 5, 3
	valleyWidth, bankWidth, streamWidth        = 50, 10, 3
)

// block is land still to be divided. Its cuts follow its grain, or run across it.
type block struct {
	shape
	grain vector
}

// parcel is a field before its edges and its use are chosen.
type parcel struct {
	shape
	farm            int32
	use             cover.Habitat
	farmstead, pond bool
}

// divideSite lays the first road and the first valley across each other.
func (m *maker) divideSite() {
	const smallestWithValley = 500
	site := ring(vector{}, vector{m.size.x, 0}, m.size, vector{0, m.size.y})
	grain := vector{1, 0}.turned(m.draw.Between(-0.6, 0.6))
	across := func(s shape, normal vector) line {
		from, reach := s.extent(normal)
		return line{normal, from + reach*m.draw.Between(0.38, 0.62)}
	}
	halves, valley := []shape{site}, across(site, grain.left().turned(m.draw.Between(-0.3, 0.3)))
	if m.needsRoad(site) {
		halves = m.layRoad(site, across(site, grain))
	}
	for _, half := range halves {
		parts := []shape{half}
		if m.Streams && min(m.size.x, m.size.y) >= smallestWithValley {
			parts = m.layValley(half, valley)
		}
		for _, part := range parts {
			m.divideByRoads(block{part, grain})
		}
	}
}

// spacing keeps the roads far enough apart for fields of the wanted size.
func (m *maker) spacing() float64 { return max(m.RoadSpacing, 1.5*math.Sqrt(m.FieldSize*hectare)) }

func (m *maker) needsRoad(s shape) bool {
	return m.RoadSpacing > 0 && s.area() > 1.2*m.spacing()*m.spacing()
}

// cut chooses a line across the block that leaves about the given share before it.
func (m *maker) cut(b *block, share, slant float64) line {
	normal := b.grain
	_, along := b.extent(normal)
	if _, across := b.extent(normal.left()); across*m.draw.Between(0.8, 2) > along {
		normal = normal.left()
	}
	tangent := m.draw.Between(-slant, slant)
	normal, b.grain = normal.turned(tangent), b.grain.turned(tangent)
	from, reach := b.extent(normal)
	return line{normal, from + reach*share}
}

func (m *maker) divideByRoads(b block) {
	const smallestWithValley = 1200 * hectare
	var parts []shape
	switch area := b.area(); {
	case area < 1:
	case m.Streams && area > smallestWithValley && m.draw.Chance(0.3):
		parts = m.layValley(b.shape, m.cut(&b, m.draw.Between(0.35, 0.65), 0.5))
	case m.needsRoad(b.shape):
		parts = m.layRoad(b.shape, m.cut(&b, m.draw.Between(0.35, 0.65), 0.4))
	default:
		m.divide(b, m.count(area, max(m.FarmSize, m.FieldSize)), 0.3, m.divideFarm)
	}
	for _, part := range parts {
		m.divideByRoads(block{part, b.grain})
	}
}

func (m *maker) count(area, hectares float64) int {
	return max(1, int(m.draw.Round(area/hectare/hectares)))
}

func (m *maker) divideFarm(b block) {
	const smallestWithFarmstead = 10 * hectare
	m.farms++
	first := len(m.parcels)
	m.divide(b, m.count(b.area(), m.FieldSize), 0.1, func(field block) {
		m.parcels = append(m.parcels, parcel{shape: field.shape, farm: m.farms})
	})
	if m.Farmsteads && b.area() >= smallestWithFarmstead {
		m.chooseFarmstead(m.parcels[first:])
	}
}

// divide cuts a block into n parts of uneven size.
func (m *maker) divide(b block, n int, slant float64, each func(block)) {
	if n == 1 {
		each(b)
		return
	}
	l := m.cut(&b, m.draw.Between(0.33, 0.67), slant)
	one, other := b.before(l, neighbour), b.before(l.flipped(), plain)
	inOne := min(max(int(m.draw.Round(float64(n)*one.area()/b.area())), 1), n-1)
	m.divide(block{one, b.grain}, inOne, slant, each)
	m.divide(block{other, b.grain}, n-inOne, slant, each)
}

func (m *maker) layRoad(s shape, l line) []shape {
	habitat, width := smallRoad, float64(smallRoadWidth)
	if blocks := s.area() / (m.spacing() * m.spacing()); blocks > 20 {
		habitat, width = largeRoad, largeRoadWidth
	} else if blocks < 2.5 && m.draw.Chance(0.5) {
		habitat, width = track, trackWidth
	}
	m.paint(s.strip(l, width), habitat, cover.NoFarm)
	return s.beside(l, width, roadside)
}

func (m *maker) layValley(s shape, l line) []shape {
	const reachLength = 240
	valley, downstream := s.strip(l, valleyWidth), l.normal.left()
	from, length := valley.extent(downstream)
	for at := from; at < from+length; at += reachLength {
		middle := line{downstream, at + reachLength/2}
		reach := valley.strip(middle, reachLength)
		m.paint(reach, meadow, cover.NoFarm)
		m.paint(m.winding(l, at, reachLength, bankWidth).within(reach), bank, cover.NoFarm)
		m.paint(m.winding(l, at, reachLength, streamWidth).within(reach), stream, cover.NoFarm)
	}
	return s.beside(l, valleyWidth, plain)
}

// winding returns a stretch of a ribbon that meanders about a line.
func (m *maker) winding(l line, from, length, width float64) shape {
	const step, wavelength, sway = 6, 45, (valleyWidth - bankWidth) / 2
	steps := int(length / step)
	ribbon := make(shape, 2*(steps+1))
	for i := range steps + 1 {
		p := l.normal.times(l.offset).plus(l.normal.left().times(from + float64(i*step)))
		aside := sway * noise(m.key.With(1), p, wavelength).x
		ribbon[i].vector = p.plus(l.normal.times(aside + width/2))
		ribbon[len(ribbon)-1-i].vector = p.plus(l.normal.times(aside - width/2))
	}
	return ribbon
}
