package vegetation

import (
	"math"

	"alma/engine/landscape"
	"alma/engine/random"
)

// Impact is what an operation does to the vegetation, besides any phase that it begins.
type Impact struct {
	Plants    float64 `doc:"Share of the vegetation that is left, weeds included" min:"0" max:"1" default:"1"`
	Eaten     float64 `doc:"Biomass grazed in a day at a stocking level of 1" unit:"g/m²" min:"0" default:"0"`
	Weeds     float64 `doc:"Share of the weeds that is left" min:"0" max:"1" default:"1"`
	Pause     int     `doc:"Time for which the weeds stop growing" unit:"days" min:"0" max:"365" default:"0"`
	Insects   float64 `doc:"Share of the insects that is left" min:"0" max:"1" default:"1"`
	Recovery  int     `doc:"Time that the insects take to come back; with 0 they are back the next day" unit:"days" min:"0" max:"365" default:"0"`
	Tramlines int     `doc:"Time for which the tramlines stay open" unit:"days" min:"0" max:"365" default:"0"`
}

// The methods below are for the farming. They take polygons that are fields, margins or have a
// crop with a plan, and may be called for different polygons at once.

// Manage makes a polygon part of a farm of an intensity from 0 to 2, with the vigour of a field.
func (p *Plants) Manage(polygon, field int32, intensity int) {
	s := &p.stands[p.standOf[polygon]]
	s.vigour, s.weediness = p.stands[p.standOf[field]].vigour, uint8(1+intensity)
}

// Plant changes a polygon's crop. What stands there stays, and goes on by the new curve.
func (p *Plants) Plant(polygon int32, crop uint16, scrapes bool) {
	s := &p.stands[p.standOf[polygon]]
	if s.crop != crop {
		s.crop, s.stretch = crop, 0
		p.land.Crop.V[polygon], p.land.Patchy.V[polygon] = crop, p.kinds[crop].Patchy
	}
	p.land.Scrapes.V[polygon] = scrapes
}

// Treat carries out an operation after the day's growth. Level scales what is eaten.
func (p *Plants) Treat(polygon int32, o landscape.Operation, impact *Impact, level float64, r *random.Stream) {
	s, today := &p.stands[p.standOf[polygon]], &p.today
	k := &p.kinds[s.crop]
	s.insects *= impact.Insects
	s.weeds *= impact.Weeds
	s.recovery = uint16(min(int(s.recovery)+impact.Recovery, math.MaxUint16))
	s.weedPause, s.tramlines = max(s.weedPause, uint16(impact.Pause)), max(s.tramlines, uint16(impact.Tramlines))
	if eaten := impact.Eaten * level; eaten > 0 && s.biomass > 0 {
		s.reduce(max(0, 1-eaten/s.biomass))
	}
	if impact.Plants < 1 {
		s.reduce(impact.Plants)
		if today.day >= firstOfNovember || today.day < firstOfMarch && s.wintering {
			p.headings[p.standOf[polygon]] = s.winter(k, today.day, r)
		}
	}
	if impact.Plants == 0 && s.recovery == 0 {
		survivors := s.insects
		s.feedInsects(k, today, 0)
		s.insects = min(s.insects, survivors)
	}
	s.begin(o, k, today)

	fresh := max(0, p.land.Digestibility.V[polygon]-0.5) * s.biomass
	if s.grownAtCut == s.grown {
		fresh = 0
	}
	var l look
	s.describe(&l, s.greenBiomass(), fresh)
	p.show(polygon, &l)
	p.land.Tramlines.V[polygon] = s.tramlines > 0
}

func (s *stand) reduce(left float64) {
	s.size, s.biomass, s.weeds = s.times(left), s.biomass*left, s.weeds*left
}

// begin starts the phase that follows an operation, if there is one.
func (s *stand) begin(o landscape.Operation, k *kind, today *season) {
	const cutHeight = 10
	regrowth := FirstCut
	if s.phase >= FirstCut && k.curve[SecondCut].listed {
		regrowth = SecondCut
	}
	switch leaf := s.leaf; o {
	case landscape.Sow:
		s.enter(Sown, k, today)
	case landscape.Harvest:
		if s.enter(regrowth, k, today); s.leaf < leaf {
			s.biomass *= s.leaf / leaf
		}
	case landscape.Cut:
		s.enter(regrowth, k, today)
		s.height = cutHeight
	default:
		return
	}
	s.grownAtCut = s.grown
}
