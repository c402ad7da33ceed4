package generate

import (
	"cmp"
	"slices"

	"alma/engine/landscape/cover"
)

var (
	broadleaves, conifers, mixedWood = cover.Named("deciduous forest"), cover.Named("coniferous forest"), cover.Named("mixed forest")
	pasture, setAside, roughGrass    = cover.Named("permanent pasture"), cover.Named("permanent set-aside"), cover.Named("natural grass")
)

func (m *maker) chooseUses() {
	m.allot(m.Woods, 0.35, broadleaves, broadleaves, mixedWood, conifers)
	m.allot(m.Pasture, 0.5, pasture)
	m.allot(m.SetAside, 3, setAside)
	m.allot(m.RoughGrass, 1, roughGrass)

	ponds := int(m.draw.Round(m.Ponds * m.size.x * m.size.y / 1e6))
	for i := range m.parcels {
		if p := &m.parcels[i]; m.draw.Index(len(m.parcels)-i) < ponds && !p.farmstead {
			p.pond = true
			ponds--
		}
	}
}

// allot turns arable parcels to one of some uses until these have their share of the land. With
// little scatter the parcels lie together.
func (m *maker) allot(share, scatter float64, uses ...cover.Habitat) {
	const wavelength = 650
	type candidate struct {
		*parcel
		rank float64
	}
	var (
		candidates []candidate
		wanted     float64
	)
	key := m.key.Named(uses[0].String())
	for i := range m.parcels {
		p := &m.parcels[i]
		if wanted += share * p.area(); p.use == cover.Field {
			candidates = append(candidates, candidate{p, noise(key, p.middle(), wavelength).x + m.draw.Between(-scatter, scatter)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	for _, c := range candidates {
		if area := c.area(); area < 2*wanted {
			c.use, wanted = uses[m.draw.Index(len(uses))], wanted-area
		}
	}
}

// chooseFarmstead picks one of a farm's parcels, by a road if it can.
func (m *maker) chooseFarmstead(parcels []parcel) {
	first := m.draw.Index(len(parcels))
	for i := range parcels {
		if p := &parcels[(first+i)%len(parcels)]; slices.ContainsFunc(p.shape, func(c corner) bool { return c.border == roadside }) {
			p.farmstead = true
			return
		}
	}
	parcels[first].farmstead = true
}
