package substrate

import "alma/engine/state"

// areas holds the share of a cell under each substrate.
type areas [substrates]float32

// deposit is new substrate in a cell: shares of its area, and logs in m³/ha.
type deposit struct {
	area   areas
	volume [logKinds]float32
}

func sum(values []float32) (total float32) {
	for _, v := range values {
		total += v
	}
	return total
}

// history holds shares of area by cell, substrate and age in steps.
type history struct {
	shares      []float32
	cells, ages int
}

func (h *history) of(cell int) []float32 {
	return h.shares[cell*substrates*h.ages:][:substrates*h.ages]
}

// Walk implements state.Part.
func (h *history) Walk(c *state.Codec) {
	state.Slice(c, &h.shares)
	c.Require(!c.Restoring() || len(h.shares) == h.cells*substrates*h.ages)
}

// stored returns a cell's cover as the grid holds it.
func (b *Detailed) stored(cell int) (now areas) {
	for kind, area := range b.area {
		now[kind] = area.V[cell]
	}
	now[scarified], now[tipUp] = b.soil.Scarified.V[cell], b.soil.TipUp.V[cell]
	return now
}

// add thins a cell's old cover to make room for a deposit. Like decay, it keeps now up to date.
func (b *Detailed) add(cell int, d *deposit, now *areas) {
	shares, ages, kept := b.history.of(cell), b.history.ages, max(0, 1-sum(d.area[:]))
	for substrate, area := range d.area {
		run := shares[substrate*ages:][:ages]
		for age := 0; now[substrate] > 0 && age < len(run); age++ {
			run[age] *= kept
		}
		run[0], now[substrate] = run[0]+area, now[substrate]*kept+area
	}
	for kind, volume := range d.volume {
		b.volume[kind].V[cell] += volume
	}
}

// decay ages a cell's cover. Each sort of log keeps its volume per area.
func (b *Detailed) decay(cell, used int, now *areas) {
	const trace = 1e-6
	shares, ages := b.history.of(cell), b.history.ages
	for sort, rot := range b.rots {
		first := sort * Classes
		area, volumes := sum(now[first:][:Classes]), b.volume[first:][:Classes]
		var perArea float32
		for class := 0; area >= trace && class < Classes; class++ {
			perArea += volumes[class].V[cell] / area
		}
		if area > 0 {
			rot.advance(shares[first*ages:][:Classes*ages], used, now[first:][:Classes])
		}
		for class, volume := range volumes {
			volume.V[cell] = perArea * now[first+class]
		}
	}
	for i, stay := range b.soilStay {
		now[scarified+i] = grow(shares[(scarified+i)*ages:][:ages], stay, used)
	}
}

// store writes a cell's cover to the grid, and returns the share under fresh logs.
func (b *Detailed) store(cell int, now *areas) (fresh float32) {
	logs, volume := sum(now[:logKinds]), float32(0)
	scale := float32(b.soil.settle(cell, float64(now[scarified]), float64(now[tipUp]), float64(logs), b.Moss))
	for kind := range logKinds {
		b.area[kind].V[cell], volume = now[kind]*scale, volume+b.volume[kind].V[cell]
	}
	for sort := range sorts {
		fresh += sum(now[sort*Classes:][:freshClasses]) * scale
	}
	b.allArea.V[cell], b.allCubic.V[cell] = logs*scale, volume
	return fresh
}

func (b *Detailed) summarize(cell int, fresh float32) {
	c, decayed := b.cover, max(0, b.allArea.V[cell]-fresh)
	c.settle(cell, float64(b.soil.Scarified.V[cell]), float64(b.soil.TipUp.V[cell]), float64(fresh+decayed), b.Moss)
	c.FreshLogs.V[cell], c.DecayedLogs.V[cell] = fresh, decayed
}
