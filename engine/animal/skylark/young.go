package skylark

import (
	"alma/engine/animal"
	"alma/engine/detmath"
)

// Ages in days. A chick is 1 on its first day.
const warmBloodedAt, mustLeaveAt, fliesAfter, independentAt = 6, 11, 20, 31

// heatLoss is a nestling's kcal a day for each degree that the air is below 36 °C, by age.
var heatLoss = [mustLeaveAt + 1]float64{2: .0775, .1178, .1487, .1797, .3223, .3626, .3843, .4091, .4369, .3998}

// conversion returns the grams that a nestling gains from a kcal. ALMaSS's table is this series.
func conversion(age uint16) float64 {
	if age < 2 {
		return 0
	}
	return 0.910827 * detmath.Pow(0.908918, float64(age-2))
}

// maintenance returns the kcal that a nestling needs today before it can grow.
func (b *Skylark) maintenance(row int) float64 {
	age, weight := b.days.V[row], b.weight.At(row)
	cold := heatLoss[age] * max(0, 36-b.today.Temperature)
	if age < warmBloodedAt {
		return 0.31*weight + 0.52 + cold
	}
	return 0.24*weight + 6.83 + cold
}

// develop is the clutch's EndStep. Eggs that have had their warmth take one more day to hatch.
func (b *Skylark) develop(a *animal.Agent) {
	row, e := a.Row, &b.Eggs
	b.days.V[row]++
	switch state := b.state.V[row]; {
	case state == beingLaid:
	case state == hatching:
		a.Defer(animal.Errand{Kind: hatch})
	case a.Random.Chance(e.Predation):
		perish(a, predation)
	case b.warmth.At(row) > e.FastestDays*minutesInDay*(e.Temperature-e.Threshold):
		b.state.V[row] = hatching
	}
}

// eatAndGrow is the nestling's EndStep.
func (b *Skylark) eatAndGrow(a *animal.Agent) {
	row, c := a.Row, &b.Chicks
	age, meal := b.days.V[row], b.meal.At(row)
	b.weight.V[row] += float32(min(max(0, meal-b.maintenance(row)), c.GrowthEnergy) * conversion(age))
	b.meal.V[row] = 0
	switch {
	case b.poisoned(a, meal > 0):
		perish(a, poison)
	case a.Random.Chance(c.Predation):
		a.Defer(animal.Errand{Kind: raid})
	case b.leavesNest(a):
		b.days.V[row]++
		a.Defer(animal.Errand{Kind: fledge})
	case age >= mustLeaveAt:
		perish(a, starvation)
	default:
		b.days.V[row]++
	}
}

func (b *Skylark) leavesNest(a *animal.Agent) bool {
	if b.days.V[a.Row] < warmBloodedAt || b.weight.At(a.Row) < b.Chicks.LeavingWeight {
		return false
	}
	urge := 1 << (2 * int(b.chances.V[a.Row]))
	b.chances.V[a.Row]++
	return a.Random.Chance(b.Chicks.LeavingChance * float64(urge))
}

// growUp is the pre-fledgling's EndStep. It finds enough food, as in ALMaSS.
func (b *Skylark) growUp(a *animal.Agent) {
	switch {
	case b.poisoned(a, true):
		perish(a, poison)
	case a.Random.Chance(b.Chicks.LaterPredation):
		perish(a, predation)
	case b.days.V[a.Row] >= independentAt:
		a.Defer(animal.Errand{Kind: mature})
	default:
		b.days.V[a.Row]++
	}
}
