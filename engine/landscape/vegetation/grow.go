package vegetation

import (
	"slices"

	"alma/engine"
	"alma/engine/random"
	"alma/engine/sched"
)

// freshDays is how long new growth stays easy to digest.
const freshDays = 32

// look is what a stand shows in the land's columns.
type look struct {
	size
	biomass, greenBiomass, weeds, density, insects, digestibility float64
}

func (p *Plants) grow(t *engine.Tick) error {
	const pieceSize = 256
	date := p.land.Date(t.Now)
	p.today = p.season(date)
	history := p.history[int(date)%freshDays*len(p.stands):]
	for _, i := range p.wild {
		p.advance(p.stands[i:i+1], int(i), t.Random)
		p.finish(&p.stands[i], &history[i], &p.wildLooks[i])
	}
	first := len(p.wildLooks)
	// Pieces are stretches of polygons, so that each line of the land's columns is fetched once.
	return t.Pool.Each(len(p.standOf), pieceSize, func(piece sched.Piece) error {
		from, to := within(p.worked, piece)
		for low := from; low < to; low += batch {
			high := min(low+batch, to)
			stands := p.stands[first+low : first+high]
			p.advance(stands, first+low, t.Random)
			p.showAll(stands, p.worked[low:high], history[first+low:])
		}
		from, to = within(p.unworked, piece)
		for _, polygon := range p.unworked[from:to] {
			p.show(polygon, &p.wildLooks[p.standOf[polygon]])
		}
		if p.land.Forested {
			p.showFloors(piece)
		}
		return nil
	})
}

// within returns the part of a rising list of polygons that lies in a piece.
func within(polygons []int32, piece sched.Piece) (from, to int) {
	from, _ = slices.BinarySearch(polygons, int32(piece.Low))
	to, _ = slices.BinarySearch(polygons, int32(piece.High))
	return from, to
}

// batch is the number of stands that take each part of the day together. Short loops over stands
// that stay in the cache let the processor work on several at once.
const batch = 64

// advance grows the stands that are numbered from first.
func (p *Plants) advance(stands []stand, first int, key random.Key) {
	var leafBefore [batch]float64
	today := &p.today
	for i := range stands {
		s := &stands[i]
		k := &p.kinds[s.crop]
		leafBefore[i] = s.leaf
		switch today.day {
		case 0:
			r := key.Stream(uint64(first + i))
			s.newYear(k, today, &r, &p.headings[first+i])
		case firstOfMarch:
			s.enter(March, k, today)
		}
		s.grow(k, today, &p.headings[first+i])
	}
	for i := range stands {
		if s := &stands[i]; s.leaf < leafBefore[i] {
			s.biomass *= s.leaf / leafBefore[i]
		} else {
			s.gain(&p.kinds[s.crop], today)
		}
	}
}

func (p *Plants) showAll(stands []stand, polygons []int32, history []float64) {
	var l look
	for i, polygon := range polygons {
		s := &stands[i]
		p.finish(s, &history[i], &l)
		p.show(polygon, &l)
		p.land.Tramlines.V[polygon] = s.tramlines > 0
	}
}

// finish ends a stand's day. It swaps today's growth for that of freshDays ago.
func (p *Plants) finish(s *stand, grownThen *float64, l *look) {
	green := s.greenBiomass()
	s.feedInsects(&p.kinds[s.crop], &p.today, green)
	s.describe(l, green, s.grown-atLeast(s.grownAtCut, *grownThen))
	*grownThen = s.grown
}

// describe takes the green biomass and the biomass gained lately.
func (s *stand) describe(l *look, green, fresh float64) {
	const densest, oldGrowth, newGrowth = 100, 0.5, 0.8
	l.size, l.biomass, l.greenBiomass, l.weeds, l.insects = s.size, s.biomass, green, s.weeds, s.insects
	l.density = float64(min(densest, int64(s.biomass/(1+s.height)+0.5)))
	switch {
	case s.biomass == 0:
		l.digestibility = 0
	case fresh < (newGrowth-oldGrowth)*s.biomass:
		l.digestibility = oldGrowth + fresh/s.biomass
	default:
		l.digestibility = newGrowth
	}
}

func (p *Plants) show(i int32, l *look) {
	land := p.land
	land.Height.V[i], land.LeafArea.V[i], land.GreenLeafArea.V[i] = l.height, l.leaf, l.green
	land.Biomass.V[i], land.GreenBiomass.V[i], land.Weeds.V[i] = l.biomass, l.greenBiomass, l.weeds
	land.Density.V[i], land.Insects.V[i], land.Digestibility.V[i] = l.density, l.insects, l.digestibility
}
