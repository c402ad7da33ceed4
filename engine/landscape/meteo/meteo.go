// Package meteo holds daily and hourly weather. A record never changes once it is made, so runs share it.
package meteo

import (
	"slices"

	"alma/engine"
)

// DaysInYear leaves out 29 February, as ALMaSS does.
const DaysInYear = 365

// Day is one day's weather, with what follows from it and from the days before.
type Day struct {
	// Temperature is the mean in °C.
	Temperature, Lowest, Highest float64
	// Rain is in mm, Wind in m/s, Radiation in MJ/m² and Snow, its depth, in cm.
	Rain, Wind, Radiation, Snow float64
	// Daylight is in minutes.
	Daylight float64
}

// Raining reports whether it rains enough to stop field work.
func (d *Day) Raining() bool { return d.Rain > 0.1 }

// Record is whole years of weather from midwinter: a 1 January, or in the south a 2 July.
type Record struct {
	Days []Day
	// Inputs lists the files that it was read from.
	Inputs []engine.Input
	// Notes tell what those hold and the record does not.
	Notes []string

	// hours is empty unless the weather was read by the hour.
	hours []Hour
}

// On returns the weather of a day counted from the first. The years repeat in both directions.
func (r *Record) On(day int) *Day { return &r.Days[r.place(day)] }

func (r *Record) place(day int) int {
	n := len(r.Days)
	return (day%n + n) % n
}

// Southern reports whether the place has its winter in July.
func (p Place) Southern() bool { return p.Latitude < 0 }

// beginInJuly moves the first half year to the end.
func (r *Record) beginInJuly() {
	const days = DaysInYear / 2
	r.Days = slices.Concat(r.Days[days:], r.Days[:days])
	if len(r.hours) > 0 {
		r.hours = slices.Concat(r.hours[days*hoursInDay:], r.hours[:days*hoursInDay])
	}
}
