package nci

import (
	"math"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest/climate"
	"alma/engine/param"
	"alma/engine/state"
)

const zeroCelsius = 273.15

// WeatherEffect chooses a response to precipitation or temperature.
type WeatherEffect uint8

// The responses.
const (
	NoWeather WeatherEffect = iota
	Weibull
	DoubleLogistic
	TwoYears
	TwoYearsAdapted
)

// Choices implements param.Chooser.
func (WeatherEffect) Choices() []string {
	return []string{"none", "Weibull", "double logistic", "two years", "two years, locally adapted"}
}

// Precipitation is the effect of the plot's water.
type Precipitation struct {
	Effect   WeatherEffect `doc:"The equation. Those of two years take metres of water, and the rest mm" sortie:"nciWhichPrecipitationEffect"`
	Measure  Measure       `doc:"Which of the climate's values to use" when:"effect=Weibull|effect=double logistic|effect=two years|effect=two years, locally adapted"`
	Response `sortie:"Precip"`
}

// Measure chooses a value of the climate that stands for water.
type Measure uint8

// Choices implements param.Chooser.
func (Measure) Choices() []string { return []string{"annual", "seasonal", "water deficit"} }

// of returns the chosen measure in the unit that the equation takes.
func (z *Precipitation) of(y climate.Year) float64 {
	mm := [...]float64{y.Precipitation, y.SeasonalPrecipitation, y.WaterDeficit}[z.Measure]
	if z.Effect >= TwoYears {
		return mm / 1000
	}
	return mm
}

func (z *Precipitation) observe(now climate.Conditions) reading {
	return z.read(z.Effect, z.of(now.Year), z.of(now.LongTerm))
}

// Temperature is the effect of the plot's mean annual temperature.
type Temperature struct {
	Effect   WeatherEffect `doc:"The equation. The double logistic takes kelvin, and the rest °C" sortie:"nciWhichTemperatureEffect"`
	Response `sortie:"Temp"`
}

func (z *Temperature) observe(now climate.Conditions) reading {
	if z.Effect == DoubleLogistic {
		now.Temperature += zeroCelsius
	}
	return z.read(z.Effect, now.Temperature, now.LongTerm.Temperature)
}

// Response holds the curves that serve for both precipitation and temperature.
type Response struct {
	Width   param.BySpecies `doc:"A in exp(−(|x − C| / A)^B / 2)" default:"1000" when:"effect=Weibull" sortie:"nciWeib{}EffA"`
	Shape   param.BySpecies `doc:"B in exp(−(|x − C| / A)^B / 2)" default:"2" when:"effect=Weibull" sortie:"nciWeib{}EffB"`
	Optimum param.BySpecies `doc:"C in exp(−(|x − C| / A)^B / 2)" default:"0" when:"effect=Weibull" sortie:"nciWeib{}EffC"`

	Low  lowSide  `label:"low side" when:"effect=double logistic" sortie:"nciDoubLog{}Eff"`
	High highSide `label:"high side" when:"effect=double logistic" sortie:"nciDoubLog{}Eff"`

	ThisYear        yearShare    `label:"this step" when:"effect=two years" sortie:"nciDoubNoLoc{}EffCurr"`
	LastYear        yearShare    `label:"last step" when:"effect=two years" sortie:"nciDoubNoLoc{}EffPrev"`
	AdaptedThisYear adaptedShare `label:"this step, adapted" when:"effect=two years, locally adapted" sortie:"nciDoubLoc{}EffCurr"`
	AdaptedLastYear adaptedShare `label:"last step, adapted" when:"effect=two years, locally adapted" sortie:"nciDoubLoc{}EffPrev"`

	last float64
}

// reading is one measure of the climate, with the equation that takes it.
type reading struct {
	effect              WeatherEffect
	now, last, longTerm float64
}

func (r *Response) attach(s *engine.Setup, name string, now float64) {
	r.last = now
	s.Keep(name, state.Of(&r.last))
}

func (r *Response) read(effect WeatherEffect, now, longTerm float64) reading {
	x := reading{effect, now, r.last, longTerm}
	r.last = now
	return x
}

func (r *Response) at(s int, x reading) float64 {
	switch x.effect {
	case Weibull:
		return fraction(detmath.Exp(-0.5 * detmath.Pow(math.Abs(x.now-r.Optimum[s])/r.Width[s], r.Shape[s])))
	case DoubleLogistic:
		return fraction(logisticSide(r.Low.Floor[s], r.Low.Midpoint[s]/x.now, r.Low.Steepness[s]) *
			logisticSide(r.High.Floor[s], x.now/r.High.Midpoint[s], r.High.Steepness[s]))
	case TwoYears:
		return fraction(r.ThisYear.at(s, x.now) + r.LastYear.at(s, x.last))
	case TwoYearsAdapted:
		return fraction(r.AdaptedThisYear.at(s, x.now, x.longTerm) + r.AdaptedLastYear.at(s, x.last, x.longTerm))
	default:
		return 1
	}
}

type lowSide struct {
	Floor     param.BySpecies `doc:"a in the factor a + (1 − a) / (1 + (b / x)^c)" default:"1" sortie:"{}Al"`
	Midpoint  param.BySpecies `doc:"b in the factor a + (1 − a) / (1 + (b / x)^c)" default:"270" sortie:"{}Bl"`
	Steepness param.BySpecies `doc:"c in the factor a + (1 − a) / (1 + (b / x)^c)" default:"10" sortie:"{}Cl"`
}

type highSide struct {
	Floor     param.BySpecies `doc:"a in the factor a + (1 − a) / (1 + (x / b)^c)" default:"1" sortie:"{}Ah"`
	Midpoint  param.BySpecies `doc:"b in the factor a + (1 − a) / (1 + (x / b)^c)" default:"300" sortie:"{}Bh"`
	Steepness param.BySpecies `doc:"c in the factor a + (1 − a) / (1 + (x / b)^c)" default:"10" sortie:"{}Ch"`
}

func logisticSide(floor, ratio, steepness float64) float64 {
	return floor + (1-floor)/(1+detmath.Pow(ratio, steepness))
}

// yearShare is one step's part of the effect, which is the sum of two.
type yearShare struct {
	Peak    param.BySpecies `doc:"Share = peak × base^((x − optimum)²)" default:"0.5" sortie:"{}A"`
	Optimum param.BySpecies `doc:"Where the share is greatest" default:"0" sortie:"{}C"`
	Flanks  `sortie:"{}"`
}

func (y *yearShare) at(s int, x float64) float64 { return y.Peak[s] * y.Flanks.at(s, x-y.Optimum[s]) }

// Flanks is a bell curve whose two sides fall at their own rates.
type Flanks struct {
	Below param.BySpecies `doc:"The base below the optimum; 1 is flat" min:"0" default:"1" sortie:"{}BLo"`
	Above param.BySpecies `doc:"The base above the optimum; 1 is flat" min:"0" default:"1" sortie:"{}BHi"`
}

func (f *Flanks) at(s int, offset float64) float64 {
	if offset < 0 {
		return detmath.Pow(f.Below[s], offset*offset)
	}
	return detmath.Pow(f.Above[s], offset*offset)
}

// adaptedShare is a yearShare whose peak and optimum follow the site's long-term mean.
type adaptedShare struct {
	Offset param.BySpecies `doc:"The optimum lies this far above the long-term mean" default:"0" sortie:"{}C"`
	Flanks `sortie:"{}"`
	Site   yearShare `label:"peak by long-term mean" sortie:"{}A"`
}

func (a *adaptedShare) at(s int, x, longTerm float64) float64 {
	return fraction(a.Site.at(s, longTerm)) * a.Flanks.at(s, x-longTerm-a.Offset[s])
}

// NitrogenEffect chooses whether nitrogen deposition matters.
type NitrogenEffect uint8

const noNitrogen NitrogenEffect = 0

// Choices implements param.Chooser.
func (NitrogenEffect) Choices() []string { return []string{"none", "Gaussian"} }

// Nitrogen is the effect of the plot's nitrogen deposition.
type Nitrogen struct {
	Effect  NitrogenEffect  `doc:"The equation" sortie:"nciWhichNitrogenEffect"`
	Optimum param.BySpecies `doc:"X0 in exp(−((deposition − X0) / Xb)² / 2)" default:"0" when:"effect=Gaussian" sortie:"nciNitrogenX0"`
	Width   param.BySpecies `doc:"Xb in exp(−((deposition − X0) / Xb)² / 2)" default:"10" when:"effect=Gaussian" sortie:"nciNitrogenXb"`
}

func (z *Nitrogen) at(species int, deposition float64) float64 {
	if z.Effect == noNitrogen {
		return 1
	}
	return bell(deposition-z.Optimum[species], z.Width[species])
}
