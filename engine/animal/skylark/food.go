package skylark

import (
	"math"

	"alma/engine/animal"
	"alma/engine/detmath"
	"alma/engine/landscape/meteo"
	"alma/engine/pop"
)

// restMinutes is the daylight that parents do not use for feeding.
const restMinutes = 120

// ease returns the share of its usual food that a bird finds in a day's weather. Half of the rain
// falls at night, and ALMaSS counts the rest in whole millimetres.
func (f *Food) ease(weather *meteo.Day) float64 {
	wet := min(math.Floor(weather.Rain/2), 10) / 10
	cold := min(max(20-weather.Temperature, 0), 20) / 20
	return detmath.Pow(1-wet, f.RainPower) * (1 - detmath.Pow(cold, f.ColdPower))
}

// yield returns the kcal that a bird gets today in a minute for each unit of insects in reach.
func (b *Skylark) yield(row int) float64 { return b.Food.Extraction * b.skill.At(row) * b.today.ease }

// haul is the result of foraging. Residue is the pesticide where the food was found, times its kcal.
type haul struct{ kcal, minutes, residue float64 }

// forage searches a home range at 1 m² a minute, the richest polygons first, until the time is up
// or the bird has enough.
func (b *Skylark) forage(t *territory, yield, minutes, enough float64) (h haul) {
	patches, insects := b.estate.squares[t.square].homeRange, b.estate.insects
	// One or two polygons nearly always do, so the next is picked out rather than all sorted.
	last, ceiling := nobody, math.Inf(1)
	for h.minutes < minutes {
		best, most := nobody, 0.0
		for i, p := range patches {
			if here := insects[p.polygon]; here > most && (here < ceiling || here == ceiling && i > last) {
				best, most = i, here
			}
		}
		rate := most * yield
		if rate <= 0 {
			h.minutes = minutes
			break
		}
		area := float64(patches[best].area)
		spent := min(area, minutes-h.minutes, max(0, enough-h.kcal)/rate)
		h.kcal, h.minutes = h.kcal+spent*rate, h.minutes+spent
		if b.exposed {
			h.residue += spent * rate * b.Pesticide.In(int(patches[best].polygon))
		}
		if spent < area {
			break
		}
		last, ceiling = best, most
	}
	return h
}

func (b *Skylark) forageAllDay(t *territory, yield float64) haul {
	return b.forage(t, yield, b.today.Daylight-restMinutes, math.Inf(1))
}

// brooding returns the kcal that it costs a female to keep small chicks warm (Mertens 1972, as ALMaSS cites it).
func (b *Skylark) brooding(t *territory) float64 {
	if t.chicks == 0 || b.days.V[t.brood[0]] >= warmBloodedAt {
		return 0
	}
	weight := 0.0
	for _, chick := range t.young() {
		weight += b.weight.At(int(chick))
	}
	return 0.0719 * detmath.Pow(weight, 0.613) * max(0, 35-b.today.Temperature)
}

// plate is a hungry nestling at feeding time.
type plate struct {
	row              int32
	weight, appetite float64
}

// feedBrood has a parent forage, keep what it needs and an extra, and allot the rest in portions.
// Heavier chicks get more of them, and what a full chick leaves goes to the others.
func (b *Skylark) feedBrood(a *animal.Agent, t *territory, extra float64) {
	var plates [mostEggs]plate
	hungry, wanted := plates[:0], 0.0
	for _, row := range t.young() {
		if b.stageOf(row) != nestling {
			continue
		}
		if appetite := b.maintenance(int(row)) + b.Chicks.GrowthEnergy - b.meal.At(int(row)); appetite > 0 {
			hungry, wanted = append(hungry, plate{row, b.weight.At(int(row)), appetite}), wanted+appetite
		}
	}
	if len(hungry) == 0 || b.today.Rain > b.Food.HeavyRain {
		return
	}
	left := b.forageAllDay(t, b.yield(a.Row)).kcal - max(0, b.today.upkeep) - extra
	if left >= wanted {
		for _, p := range hungry {
			b.meal.V[p.row] += float32(p.appetite)
		}
		return
	}
	for portion := left / float64(b.Food.Portions); left > 0 && len(hungry) > 0; {
		i := heavierFirst(hungry, a.Random.Float())
		p := &hungry[i]
		given := min(portion, left, p.appetite)
		b.meal.V[p.row] += float32(given)
		if left, p.appetite = left-given, p.appetite-given; p.appetite <= 0 {
			hungry[i], hungry = hungry[len(hungry)-1], hungry[:len(hungry)-1]
		}
	}
}

// heavierFirst turns a uniform draw into a chick, with chances in proportion to weight.
func heavierFirst(chicks []plate, draw float64) int {
	total := 0.0
	for _, c := range chicks {
		total += c.weight
	}
	i := 0
	for draw *= total; i < len(chicks)-1 && draw >= chicks[i].weight; i++ {
		draw -= chicks[i].weight
	}
	return i
}

func (b *Skylark) stageOf(row int32) pop.Stage { return b.table.Stage.V[row] }
