package disturbance

import (
	"alma/engine/param"
)

// Removal holds the columns that say which trees of an event die.
type Removal struct {
	Amount    float64 `doc:"How much of each species is taken, by the measure beside it" min:"0" default:"50"`
	Measure   Measure `doc:"A percentage of stems or of seedlings is each tree's chance. The other measures are targets, met in order of DBH. Basal area per ha is in m²"`
	From      float64 `doc:"Smallest DBH taken" label:"From DBH" unit:"cm" min:"0" default:"0" when:"measure=% of stems|measure=% of basal area|measure=stems per ha|measure=basal area per ha"`
	To        float64 `doc:"Largest DBH taken" label:"To DBH" unit:"cm" min:"0" default:"3000" when:"measure=% of stems|measure=% of basal area|measure=stems per ha|measure=basal area per ha"`
	SnagClass int     `doc:"Snags up to this decay class count as trees, as do those without a class; -1 leaves all snags" min:"-1" default:"-1" when:"measure=% of stems|measure=% of basal area|measure=stems per ha|measure=basal area per ha"`
}

// Measure says what an amount counts.
type Measure uint8

// The measures.
const (
	PercentOfStems Measure = iota
	PercentOfBasalArea
	StemsPerHectare
	BasalAreaPerHectare
	PercentOfSeedlings
)

// Choices implements param.Chooser.
func (Measure) Choices() []string {
	return []string{"% of stems", "% of basal area", "stems per ha", "basal area per ha", "% of seedlings"}
}

// ByChance reports whether each tree is taken by a draw of its own.
func (m Measure) ByChance() bool { return m == PercentOfStems || m == PercentOfSeedlings }

// PerHectare reports whether an amount grows with the area.
func (m Measure) PerHectare() bool { return m == StemsPerHectare || m == BasalAreaPerHectare }

func (r *Removal) check(table string, row int) error {
	switch {
	case !r.Measure.PerHectare() && r.Amount > 100:
		return param.Problemf(param.RowKey(table, row, "amount"), "%g is more than 100 %%; lower it or choose another measure", r.Amount)
	case r.Measure != PercentOfSeedlings && r.From > r.To:
		return param.Problemf(param.RowKey(table, row, "from"), "%g cm is above the largest DBH taken, %g cm; lower it", r.From, r.To)
	}
	return nil
}

// Order says at which end of a size range a cut starts.
type Order uint8

// The orders.
const (
	LargestFirst Order = iota
	SmallestFirst
)

// Choices implements param.Chooser.
func (Order) Choices() []string { return []string{"largest first", "smallest first"} }
