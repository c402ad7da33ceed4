package skylark

import (
	"alma/engine"
	"alma/engine/landscape/meteo"
	"alma/engine/pop"
	"alma/engine/state"
)

// yearbook counts what has happened since 1 January.
type yearbook struct {
	day                            int64
	laid, hatched, fledged, reared int64
	// spoilt counts the eggs that their mother's burden of pesticide killed.
	spoilt int64
}

// Walk implements state.Part.
func (y *yearbook) Walk(c *state.Codec) {
	walkEach(c, &y.day, &y.laid, &y.hatched, &y.fledged, &y.reared, &y.spoilt)
}

var (
	territoriesMetric = &engine.Metric{Name: "territories", Title: "Territories held", Unit: "territories"}
	pairsMetric       = &engine.Metric{Name: "pairs", Title: "Pairs", Unit: "pairs", Featured: "female"}

	breedersMetric = &engine.Metric{Name: "breeding_females", Title: "Breeders of the year", Unit: "birds"}
	attemptsMetric = &engine.Metric{Name: "attempts", Title: "Breeding attempts of the year", Unit: "clutches"}
	broodsMetric   = &engine.Metric{Name: "broods", Title: "Broods out of the nest in the year", Unit: "broods"}
	eggsMetric     = &engine.Metric{Name: "eggs_laid", Title: "Eggs of the year", Unit: "eggs"}
	spoiltMetric   = &engine.Metric{Name: "eggs_poisoned", Title: "Eggs of the year killed by pesticide", Unit: "eggs"}
	hatchMetric    = &engine.Metric{Name: "hatch_success", Title: "Hatching success", Unit: "nestlings per egg"}
	nestMetric     = &engine.Metric{Name: "nest_success", Title: "Nest success", Unit: "chicks out of the nest per egg"}
	fledgeMetric   = &engine.Metric{Name: "fledge_success", Title: "Fledging success", Unit: "share that leave the nest"}
	rearedMetric   = &engine.Metric{Name: "young_of_year", Title: "Young reared in the year", Unit: "birds"}
)

func (b *Skylark) measure(samples []engine.Sample) []engine.Sample {
	const territoriesPerPiece = 1024
	all := b.estate.territories
	count := func(bird func(*territory) int32) int {
		return b.Sum(len(all), territoriesPerPiece, func(low, high int) (n int) {
			for i := low; i < high; i++ {
				n += int(^uint32(bird(&all[i])) >> 31) // only nobody is negative, and a branch could not be predicted
			}
			return n
		})
	}
	held, pairs := count(func(t *territory) int32 { return t.male }), count(func(t *territory) int32 { return t.female })
	samples = append(samples, b.Sample(male, territoriesMetric, float64(held)), b.Sample(female, pairsMetric, float64(pairs)))
	if b.year.day == meteo.DaysInYear-1 {
		samples = b.measureYear(samples)
	}
	return b.toll.Measure(samples)
}

func (b *Skylark) measureYear(samples []engine.Sample) []engine.Sample {
	var breeders, attempts, broods float64
	for row, began := range b.began.V {
		if began && b.Alive(row) {
			breeders, attempts = breeders+1, attempts+float64(b.attempts.V[row])
			broods += float64(b.broods.V[row])
		}
	}
	y := &b.year
	share := func(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }
	return append(samples,
		b.Sample(female, breedersMetric, breeders), b.Sample(female, attemptsMetric, attempts), b.Sample(female, broodsMetric, broods),
		b.Sample(clutch, eggsMetric, float64(y.laid)), b.Sample(clutch, hatchMetric, share(y.hatched, y.laid)),
		b.Sample(clutch, nestMetric, share(y.fledged, y.laid)), b.Sample(nestling, fledgeMetric, share(y.fledged, y.hatched)),
		b.Sample(clutch, spoiltMetric, float64(y.spoilt)), b.Sample(prefledgling, rearedMetric, float64(y.reared)))
}

// The places in the legend.
const (
	territoryMark uint16 = iota
	maleMark
	femaleMark
	nestMark
	youngMark
)

var legend = []engine.Key{
	territoryMark: {Name: "Territories", Stage: stages}, maleMark: {Name: "Males", Stage: male}, femaleMark: {Name: "Females", Stage: female},
	nestMark: {Name: "Nests", Stage: clutch}, youngMark: {Name: "Young", Stage: prefledgling},
}

// marks leaves out the birds that are away for the winter.
func (b *Skylark) marks() (marks []engine.Mark) {
	for _, t := range b.estate.territories {
		if t.male != nobody {
			marks = append(marks, engine.Mark{X: t.x, Y: t.y, Radius: t.width / 2, Species: territoryMark, Symbol: engine.Square})
		}
	}
	places := [stages]uint16{clutch: nestMark, nestling: nestMark, prefledgling: youngMark, male: maleMark, female: femaleMark}
	// Nests come last, so that the female on one does not hide it.
	for _, drawn := range []pop.Stages{pop.Only(male, female), pop.Only(prefledgling), pop.Only(clutch, nestling)} {
		for row, stage := range b.table.Stage.V {
			if !drawn.Has(stage) || !b.Alive(row) || b.state.V[row] == wintering {
				continue
			}
			mark := engine.Mark{X: b.table.X.V[row], Y: b.table.Y.V[row], Row: int32(row), Species: places[stage]}
			if stage >= male && b.territory.V[row] == 0 {
				mark.Symbol = engine.Speck
			}
			marks = append(marks, mark)
		}
	}
	return marks
}
