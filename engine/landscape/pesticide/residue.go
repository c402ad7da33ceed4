package pesticide

import (
	"slices"

	"alma/engine"
	"alma/engine/landscape"
	"alma/engine/state"
)

// Residue is the product on the land.
var Residue = &engine.Topic{Name: "the pesticide", Maker: "Pesticide"}

// negligible is the share of the full rate below which a residue counts as decayed.
const negligible = 1e-6

type tile struct {
	number int32
	// mass is in mg. The values are in mg/m² once multiplied by scale, so decay need not visit them.
	mass, scale float64
	values      [tileCells]float32
}

// residue is empty in a project without the pesticide.
type residue struct {
	tiling
	// rate is the full rate, in mg/m².
	rate     float64
	tiles    []*tile
	numbered map[int32]*tile
	// means holds each polygon's mg/m².
	means []float64
	// The balance is in mg.
	applied, decayed, lost float64
}

func sharedResidue(s *engine.Setup) *residue {
	return engine.Common(s, func() *residue { return &residue{} })
}

func (r *residue) init(land *landscape.Land, cell int, rate float64) {
	r.tiling, r.rate = tiling{land.Width, land.Raster.Height, cell}, rate
	r.numbered, r.means = map[int32]*tile{}, make([]float64, len(land.Polygons))
}

func (r *residue) made() bool { return r.numbered != nil }

func (r *residue) at(x, y float64) float64 {
	if len(r.tiles) == 0 {
		return 0
	}
	number, cell := r.locatePoint(x, y)
	if t := r.numbered[number]; t != nil {
		return float64(t.values[cell]) * t.scale
	}
	return 0
}

func (r *residue) in(polygon int) float64 {
	if len(r.tiles) == 0 {
		return 0
	}
	return r.means[polygon]
}

func (r *residue) present() (mass float64) {
	for _, t := range r.tiles {
		mass += t.mass
	}
	return mass
}

// add sprays a field at a part of the full rate.
func (r *residue) add(f *footprint, part float64) {
	rate := part * r.rate
	r.applied += rate * f.sprayed
	r.lost += rate * f.lost
	for i := range f.tiles {
		from := &f.tiles[i]
		t := r.numbered[from.number]
		if t == nil {
			t = &tile{number: from.number}
			r.numbered[t.number], r.tiles = t, append(r.tiles, t)
		}
		for cell, v := range &from.values {
			t.values[cell] = float32(float64(t.values[cell])*t.scale + float64(v)*rate)
		}
		t.scale, t.mass = 1, t.mass+rate*from.mass
	}
	for _, p := range f.polygons {
		r.means[p.polygon] += rate * p.mean
	}
}

// decay leaves a share of everything, and drops the tiles with next to nothing left.
func (r *residue) decay(left float64) {
	if len(r.tiles) == 0 {
		return
	}
	least := negligible * r.rate
	r.tiles = slices.DeleteFunc(r.tiles, func(t *tile) bool {
		if t.mass*left <= least*float64(r.cell*r.cell) {
			r.decayed += t.mass
			delete(r.numbered, t.number)
			return true
		}
		r.decayed += t.mass * (1 - left)
		t.mass, t.scale = t.mass*left, t.scale*left
		return false
	})
	for i := range r.means {
		if r.means[i] *= left; r.means[i] < least*negligible || len(r.tiles) == 0 {
			r.means[i] = 0
		}
	}
}

// Walk implements state.Part.
func (r *residue) Walk(c *state.Codec) {
	state.Value(c, &r.applied)
	state.Value(c, &r.decayed)
	state.Value(c, &r.lost)
	state.Fixed(c, r.means)
	if n := c.Len(len(r.tiles)); c.Restoring() {
		r.tiles = make([]*tile, n)
		clear(r.numbered)
	}
	for i := range r.tiles {
		if c.Restoring() {
			r.tiles[i] = &tile{}
		}
		t := r.tiles[i]
		state.Value(c, &t.number)
		state.Value(c, &t.mass)
		state.Value(c, &t.scale)
		if state.Fixed(c, t.values[:]); c.Restoring() {
			r.numbered[t.number] = t
		}
	}
}
