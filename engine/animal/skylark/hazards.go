package skylark

import (
	"alma/engine/animal"
	"alma/engine/landscape"
)

// hazard is farm work that may kill those that it passes over.
type hazard struct {
	work   landscape.Operations
	chance float64
	cause  cause
}

// hazards lists them for each stage. Those of a pre-fledgling, bar the spray, end when it can fly.
func (f *FarmDeaths) hazards() [stages][]hazard {
	only := landscape.Only
	tilling := only(landscape.Plough, landscape.Harrow, landscape.StubbleHarrow, landscape.Roll, landscape.Sow)
	mowing := only(landscape.Cut, landscape.TurnHay, landscape.ChopStraw)
	spray := func(chance float64) hazard {
		return hazard{only(landscape.Insecticide, landscape.Product), chance, poison}
	}
	inNest := func(strigled, sprayed float64) []hazard {
		return []hazard{
			{tilling | only(landscape.RowCultivate), 1, tillage},
			{mowing | only(landscape.Harvest), 1, cutting},
			{only(landscape.Strigle), strigled, strigling},
			{only(landscape.Slurry, landscape.Swathe), f.Wheels, wheels},
			{only(landscape.Graze), f.Cattle, grazing},
			{only(landscape.GrazeLightly), f.FewCattle, grazing},
			{only(landscape.GrazePigs), f.Pigs, grazing},
			spray(sprayed),
		}
	}
	return [stages][]hazard{
		clutch:   inNest(f.StrigleClutch, f.SprayClutch),
		nestling: inNest(f.StrigleNestling, f.SprayNestling),
		prefledgling: {
			{tilling, 1, tillage}, {mowing, 1, cutting}, {only(landscape.Strigle), f.StriglePrefledgling, strigling},
			spray(f.SprayPrefledgling),
		},
		male:   {spray(f.SprayMale)},
		female: {spray(f.SprayFemale)},
	}
}

// meetFarmWork is the BeginStep of the young.
func (b *Skylark) meetFarmWork(a *animal.Agent) {
	if fate := b.fateIn(a, int(b.site.V[a.Row])); fate != noLoss {
		perish(a, fate)
	}
}

func (b *Skylark) fateIn(a *animal.Agent, polygon int) cause {
	work := b.land.Work(polygon)
	if work == 0 {
		return noLoss
	}
	stage := b.table.Stage.V[a.Row]
	flies := stage == prefledgling && b.days.V[a.Row] > fliesAfter
	for _, h := range b.hazards[stage] {
		if work&h.work != 0 && (!flies || h.cause == poison) && a.Random.Chance(h.chance) {
			return h.cause
		}
	}
	return noLoss
}

func (b *Skylark) adultsSprayed() bool { return b.FarmDeaths.SprayMale+b.FarmDeaths.SprayFemale > 0 }

// adultsAtRisk reports whether anything but the winter can kill an adult. If not, flocks sleep.
func (b *Skylark) adultsAtRisk() bool { return b.exposed || b.adultsSprayed() }

// exposeAdult is the EndStep of both sexes.
func (b *Skylark) exposeAdult(a *animal.Agent) {
	if b.adultsSprayed() && b.fateIn(a, b.land.CellAt(a.Position())) != noLoss || b.poisoned(a, true) {
		perish(a, poison)
	}
}

// poisoned adds the day's dose to a bird's burden, and reports whether that kills it. The food of a
// family comes from its home range, and that of others from where they stand.
func (b *Skylark) poisoned(a *animal.Agent, fed bool) bool {
	p := &b.Pesticide
	if !b.exposed {
		return false
	}
	standing := p.At(a.Position())
	feeding := standing
	if t := b.home(a.Row); !fed {
		feeding = 0
	} else if t != nil {
		if h := b.forageAllDay(t, 1); h.kcal > 0 {
			feeding = h.residue / h.kcal
		}
	}
	b.burden.Set(a.Row, p.Burden(b.burden.At(a.Row), standing, feeding))
	return a.Random.Chance(p.Mortality(b.burden.At(a.Row)))
}
