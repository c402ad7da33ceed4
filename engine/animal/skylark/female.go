package skylark

import (
	"alma/engine/animal"
	"alma/engine/landscape"
	"alma/engine/random"
)

const (
	// mildDay is the temperature, in °C, that breeding needs.
	mildDay = 5
	// A female gives a poor territory until 15 May to improve, and one that she is building in until 1 June.
	waitUntil, buildUntil = 134, 151

	preparingDays, firstNestDays, laterNestDays, longestSitting, wetDaysBorne = 7, 3, 4, 18, 2
	// nextNestAt is the chicks' age, in days, at which their mother leaves them to their father.
	nextNestAt = 18
	// pigDisturbance is the daily chance that pigs drive a female away.
	pigDisturbance = 0.02
)

// femaleDay is the female's Step.
func (b *Skylark) femaleDay(a *animal.Agent) {
	a.Done()
	if t := b.home(a.Row); t != nil {
		b.breed(a, t)
		return
	}
	switch state := b.state.V[a.Row]; {
	case state == flocking:
		b.flock(a)
	case state == wintering:
		if b.winter(a) {
			b.state.V[a.Row] = floating
			b.drift(a)
		}
	case !b.inSeason():
		b.state.V[a.Row] = flocking
	default:
		if b.mate.V[a.Row] != 0 {
			a.Defer(animal.Errand{Kind: forgetMate})
		}
		b.drift(a)
	}
}

// breed takes a paired female through one day.
func (b *Skylark) breed(a *animal.Agent, t *territory) {
	row := a.Row
	b.disturb(a)
	if b.today.day >= b.Migration.LeavingDay {
		a.Defer(animal.Errand{Kind: leave})
		return
	}
	b.days.V[row]++
	switch b.state.V[row] {
	case waiting:
		b.wait(row, t)
	case preparing:
		b.prepare(row)
	case building:
		b.build(a, t)
	case laying:
		a.Defer(animal.Errand{Kind: lay})
	case incubating:
		b.incubate(a, t)
	case caring:
		b.feedBrood(a, t, b.brooding(t))
		if t.chicks == 0 || b.days.V[t.brood[0]] >= nextNestAt && b.mayTryAgain(row) {
			b.begin(row, betweenNests)
		}
	case betweenNests:
		if b.suits(t) && b.mayTryAgain(row) {
			b.begin(row, building)
		} else {
			b.begin(row, givingUp)
		}
	case givingUp:
		b.giveUp(a, t)
	}
}

// giveUp has a female leave her eggs at once, and her mate when the chicks no longer need them.
func (b *Skylark) giveUp(a *animal.Agent, t *territory) {
	switch {
	case t.chicks == 0:
		a.Defer(animal.Errand{Kind: leave})
	case t.clutch != nobody:
		a.Defer(animal.Errand{Kind: abandon, Detail: int32(desertion)})
	default:
		b.feedBrood(a, t, b.brooding(t))
	}
}

var nestWreckers = landscape.Only(landscape.Plough, landscape.Harrow, landscape.StubbleHarrow, landscape.Sow,
	landscape.RowCultivate, landscape.Strigle)

// disturb is what farm work does to a paired female.
func (b *Skylark) disturb(a *animal.Agent) {
	switch work := b.land.Work(int(b.site.V[a.Row])); {
	case work.Has(landscape.GrazePigs) && a.Random.Chance(pigDisturbance):
		b.begin(a.Row, givingUp)
	case work&nestWreckers != 0 && b.state.V[a.Row] == building:
		b.begin(a.Row, betweenNests)
	}
}

func (b *Skylark) suits(t *territory) bool { return b.estate.nestQuality(t) >= b.Territory.Needed }

func (b *Skylark) mayTryAgain(row int) bool {
	return b.inSeason() && int(b.attempts.V[row]) < b.Breeding.Attempts
}

func (b *Skylark) wait(row int, t *territory) {
	mild := b.today.Temperature > mildDay
	switch {
	case !b.inSeason() || mild && b.today.day >= waitUntil && !b.suits(t):
		b.begin(row, givingUp)
	case mild && b.today.day > b.Breeding.FirstDay:
		b.begin(row, preparing)
	}
}

func (b *Skylark) prepare(row int) {
	if !b.inSeason() {
		b.begin(row, givingUp)
		return
	}
	ready := b.days.V[row] >= preparingDays && b.today.Snow <= 0
	for ago := range landscape.Date(3) {
		ready = ready && b.land.Weather(b.today.date-ago).Temperature >= mildDay
	}
	if ready {
		b.begin(row, building)
	}
}

// build counts only the days on which the territory is good enough. The nest stands empty for a day.
func (b *Skylark) build(a *animal.Agent, t *territory) {
	row := a.Row
	if !b.suits(t) {
		if b.days.V[row]--; b.today.day >= buildUntil {
			b.begin(row, givingUp)
		}
		return
	}
	if b.days.V[row] == 1 {
		b.began.V[row] = true
		a.MoveTo(b.estate.nestSite(&b.estate.squares[t.square], &a.Random))
		b.site.V[row] = int32(b.land.CellAt(a.Position()))
	}
	takes := uint16(laterNestDays)
	if b.attempts.V[row] == 0 {
		takes = firstNestDays
	}
	if b.days.V[row] > takes {
		b.begin(row, laying)
		b.toLay.V[row], b.wetDays.V[row] = clutchSize(b.attempts.V[row], &a.Random), 0
	}
}

// clutchSize draws from the numbers of nests of each size that were found at Kalø.
func clutchSize(earlierAttempts uint8, draws *random.Stream) uint8 {
	nests := [mostEggs + 1]int{3: 29, 4: 80, 5: 16}
	if earlierAttempts == 1 {
		nests = [...]int{2: 9, 3: 37, 4: 99, 5: 15}
	}
	pick, size := draws.Index(nests[2]+nests[3]+nests[4]+nests[5]), uint8(0)
	for ; pick >= nests[size]; size++ {
		pick -= nests[size]
	}
	return size
}

// incubate warms the eggs for all of the day that the female does not need for feeding.
func (b *Skylark) incubate(a *animal.Agent, t *territory) {
	if b.today.Rain > b.Food.HeavyRain {
		b.wetDays.V[a.Row]++
	}
	switch {
	case b.wetDays.V[a.Row] > wetDaysBorne:
		a.Defer(animal.Errand{Kind: abandon, Detail: int32(rain)})
	case b.days.V[a.Row] >= longestSitting:
		a.Defer(animal.Errand{Kind: abandon, Detail: int32(chilling)})
	default:
		away := b.forage(t, b.yield(a.Row), b.today.Daylight, b.today.upkeep).minutes
		b.warmth.V[t.clutch] += float32(b.Eggs.warmth(away, b.today.Temperature))
	}
}

const minutesInDay = 24 * 60

// warmth returns a day's minute-degrees for eggs that are left for some minutes of it.
func (e *Eggs) warmth(away, air float64) float64 {
	air = min(air, e.Temperature)
	cooled := max(air, e.Temperature-e.Cooling/60*e.Trip*(e.Temperature-air)/2)
	return (minutesInDay-away)*(e.Temperature-e.Threshold) + away*max(0, cooled-e.Threshold)
}
