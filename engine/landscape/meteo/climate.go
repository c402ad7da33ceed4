package meteo

import (
	"math"

	"alma/engine/detmath"
	"alma/engine/random"
)

// Climate describes weather to make up. The defaults are like that of Jutland in the 1990s.
type Climate struct {
	Seed        int64   `doc:"The same seed gives the same weather, whatever the run's seed" default:"1"`
	Years       int     `doc:"How many years are made before they repeat" unit:"years" min:"1" max:"1000" default:"50"`
	Temperature float64 `doc:"Mean of the year" unit:"°C" min:"-30" max:"35" default:"7.8"`
	Seasons     float64 `doc:"How far the usual temperature of the warmest day lies above the mean" unit:"°C" min:"0" max:"35" default:"7.6"`
	WarmestDay  int     `doc:"That day, counted from 0 for 1 January" min:"0" max:"364" default:"205"`
	Spread      float64 `doc:"Standard deviation of a day's temperature about the usual one" unit:"°C" min:"0" max:"10" default:"3"`
	Persistence float64 `doc:"Correlation of that departure with the next day's" min:"0" max:"0.99" default:"0.8"`
	Rain        float64 `doc:"Mean sum of a year" unit:"mm" min:"0" max:"15000" default:"630"`
	WetSpell    float64 `doc:"Mean length of a run of wet days" unit:"days" min:"1" max:"365" default:"3.2"`
	DrySpell    float64 `doc:"Mean length of a run of dry days" unit:"days" min:"1" max:"365" default:"3.5"`
	Wind        float64 `doc:"Mean of the year; winters are a fifth windier and summers a fifth calmer" unit:"m/s" min:"0" max:"30" default:"4.6"`
}

// Generate makes the weather. Temperature and the logarithm of wind are first-order autoregressive
// about their seasons. Wet days are a Markov chain, with gamma amounts.
func (c Climate) Generate(place Place) *Record {
	const (
		rainShape                                = 0.75
		windSeasons, windSpread, windPersistence = 0.2, 0.43, 0.6
	)
	// A stream each, so that a wetter climate keeps the same temperatures.
	key := random.Seed(c.Seed).Named("weather")
	warmth, gusts := newDrift(key.Stream(0), c.Persistence), newDrift(key.Stream(1), windPersistence)
	spells, amounts := key.Stream(2), key.Stream(3)
	wetShare := c.WetSpell / (c.WetSpell + c.DrySpell)
	wet := spells.Chance(wetShare)

	days := make([]Day, c.Years*DaysInYear)
	for i := range days {
		summer := math.Cos(turnOfYear(float64(i%DaysInYear - c.WarmestDay)))
		d := Unmeasured()
		d.Temperature = c.Temperature + c.Seasons*summer + c.Spread*warmth.next()
		d.Wind = c.Wind * (1 - windSeasons*summer) * detmath.Exp(windSpread*gusts.next()-windSpread*windSpread/2)
		spell := c.DrySpell
		if wet {
			spell = c.WetSpell
			d.Rain = c.Rain / (DaysInYear * wetShare) * amounts.Gamma(rainShape) / rainShape
		}
		days[i], wet = d, wet != spells.Chance(1/spell)
	}
	place.derive(days)
	return &Record{Days: days}
}

// drift is a standard normal series whose neighbours are correlated.
type drift struct {
	draws              random.Stream
	correlation, value float64
}

func newDrift(draws random.Stream, correlation float64) *drift {
	d := &drift{draws: draws, correlation: correlation}
	d.value = d.draws.Normal()
	return d
}

func (d *drift) next() float64 {
	d.value = d.correlation*d.value + math.Sqrt(1-d.correlation*d.correlation)*d.draws.Normal()
	return d.value
}
