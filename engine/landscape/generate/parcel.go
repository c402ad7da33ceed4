package generate

import "alma/engine/landscape/cover"

var (
	verge, hedge, boundary = cover.Named("roadside verge"), cover.Named("hedge"), cover.Named("field boundary")
	garden, yard, building = cover.Named("garden"), cover.Named("track"), cover.Named("building")
	pond                   = cover.Named("pond")
)

// Widths in metres.
const vergeWidth, hedgeWidth, boundaryWidth, pondRim = 2, 4, 2, 3

func (m *maker) paintParcels() {
	for _, p := range m.parcels {
		inside := m.paintEdges(p)
		if m.paint(inside, p.use, p.farm); len(inside) < 3 {
			continue
		}
		if p.farmstead {
			m.paintFarmstead(inside)
		} else if p.pond {
			m.paintPond(inside)
		}
	}
}

// paintEdges lines a parcel with verges, hedges and boundaries, and returns what is left.
func (m *maker) paintEdges(p parcel) shape {
	inside, open := p.shape, p.use.Group() != cover.Wood
	for i, c := range p.shape {
		side, length := p.side(i)
		if c.border == plain || length < 1 {
			continue
		}
		take := func(habitat cover.Habitat, width float64) {
			side = side.moved(-width)
			m.paint(inside.before(side.flipped(), plain), habitat, cover.NoFarm)
			inside = inside.before(side, c.border)
		}
		if c.border == roadside {
			take(verge, vergeWidth)
		}
		if open && m.draw.Chance(m.Hedges) {
			take(hedge, hedgeWidth)
		} else if open && c.border == neighbour && m.draw.Chance(m.Boundaries) {
			take(boundary, boundaryWidth)
		}
	}
	return inside
}

// paintFarmstead sets a house and two barns round a yard, on the longest side by a road or else the longest.
func (m *maker) paintFarmstead(field shape) {
	front, best := 0, 0.0
	for i, c := range field {
		_, merit := field.side(i)
		if c.border == roadside {
			merit *= 10
		}
		if merit > best {
			front, best = i, merit
		}
	}
	frontage := field.next(front).minus(field[front].vector)
	gate, scale := field[front].plus(frontage.times(m.draw.Between(0.3, 0.7))), m.draw.Between(0.8, 1.3)
	along := frontage.unit().times(scale)
	box := func(habitat cover.Habitat, left, near, right, far float64) {
		at := func(x, y float64) vector { return gate.plus(along.times(x)).plus(along.left().times(y)) }
		m.paint(ring(at(left, near), at(right, near), at(right, far), at(left, far)).within(field), habitat, cover.NoFarm)
	}
	box(garden, -36, 0, 36, 66)
	box(yard, -12, 0, 12, 38)
	box(building, -11, 38, 11, 48)
	box(building, -25, 8, -12, 36)
	box(building, 12, 12, 23, m.draw.Between(28, 44))
}

func (m *maker) paintPond(field shape) {
	const corners, turn = 16, 0.41421356237309503 // the tangent of a sixteenth of a circle
	centre := field.middle()
	centre = centre.plus(field[m.draw.Index(len(field))].minus(centre).times(m.draw.Between(0, 0.6)))
	radius, key := m.draw.Between(7, 22), m.key.With(m.draw.Uint64())
	water, rim := make(shape, corners), make(shape, corners)
	for i, outward := 0, (vector{1, 0}); i < corners; i, outward = i+1, outward.turned(turn) {
		reach := radius * (1 + 0.4*noise(key, outward, 1).x)
		water[i].vector, rim[i].vector = centre.plus(outward.times(reach)), centre.plus(outward.times(reach+pondRim))
	}
	m.paint(rim.within(field), bank, cover.NoFarm)
	m.paint(water.within(field), pond, cover.NoFarm)
}
