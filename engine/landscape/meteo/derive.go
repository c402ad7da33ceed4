package meteo

import "math"

// Place holds what is needed to fill in the values that were not measured.
type Place struct {
	Latitude float64
	// Swing is how far a day's lowest and highest temperatures lie from its mean, in °C.
	Swing float64
}

// Unmeasured returns a day with NaN for each value that can be derived.
func Unmeasured() Day {
	nan := math.NaN()
	return Day{Lowest: nan, Highest: nan, Radiation: nan, Snow: nan}
}

// derive adds the daylight to days from a 1 January, and replaces each NaN of Unmeasured.
func (p Place) derive(days []Day) {
	var daylight, radiation [DaysInYear]float64
	for day := range DaysInYear {
		daylight[day], radiation[day] = Daylight(p.Latitude, day), UsualRadiation(p.Latitude, day)
	}
	fill := func(value *float64, derived float64) {
		if math.IsNaN(*value) {
			*value = derived
		}
	}
	var snow float64
	for i := range days {
		d := &days[i]
		d.Daylight = daylight[i%DaysInYear]
		fill(&d.Lowest, d.Temperature-p.Swing)
		fill(&d.Highest, d.Temperature+p.Swing)
		fill(&d.Radiation, radiation[i%DaysInYear])
		fill(&d.Snow, d.snowAfter(snow))
		snow = d.Snow
	}
}

// snowAfter follows ALMaSS: in a frost a mm of rain falls as a cm of snow and lying snow settles.
// Otherwise each degree and each mm of rain melts a cm.
func (d *Day) snowAfter(yesterday float64) float64 {
	const frost, settling = -1, 0.1
	switch {
	case d.Temperature < frost:
		return max(0, yesterday-settling) + d.Rain
	case yesterday == 0:
		return 0
	}
	return max(0, yesterday-d.Temperature-d.Rain)
}
