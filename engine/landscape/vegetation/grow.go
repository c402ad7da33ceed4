package vegetation

import (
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
	const pieceSize = 2048
	date := p.land.Date(t.Now)
	p.today = p.season(date)
	history := p.history[int(date)%freshDays*len(p.stands):]
	for _, i := range p.wild {
		p.advance(i, history, t.Random, &p.wildLooks[i])
	}
	return t.Pool.Each(len(p.grownOn), pieceSize, func(piece sched.Piece) error {
		var own look
		for _, polygon := range p.grownOn[piece.Low:piece.High] {
			if i := p.standOf[polygon]; int(i) < len(p.wildLooks) {
				p.show(polygon, &p.wildLooks[i])
			} else {
				p.advance(i, history, t.Random, &own)
				p.show(polygon, &own)
				p.land.Tramlines.V[polygon] = p.stands[i].tramlines > 0
			}
		}
		return nil
	})
}

func (p *Plants) advance(i int32, history []float64, key random.Key, l *look) {
	s := &p.stands[i]
	k, leafBefore := &p.kinds[s.crop], s.leaf
	switch p.today.day {
	case 0:
		r := key.Stream(uint64(i))
		s.newYear(k, &p.today, &r)
	case firstOfMarch:
		s.enter(March, k, &p.today)
	}
	s.grow(k, &p.today, leafBefore)
	green := s.greenBiomass()
	s.feedInsects(k, &p.today, green)
	s.describe(l, green, s.grown-atLeast(s.grownAtCut, history[i]))
	history[i] = s.grown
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
