package meteo

import "math"

const hoursInDay = 24

// Hour is the weather of one hour, in the units of Day. Rain and Radiation are the hour's sums.
type Hour struct{ Temperature, Wind, Rain, Radiation float64 }

// At returns the weather of an hour, from 0 to 23, of a day counted from the first.
//
// Where only days are known, the temperature is lowest at 03:00 and highest at 15:00 and joins
// those of the days around, radiation follows the sun, and rain and wind are even.
func (r *Record) At(day, hour int) Hour {
	if len(r.hours) > 0 {
		return r.hours[r.place(day)*hoursInDay+hour]
	}
	const coldest, warmest = 3, 15
	d := r.On(day)
	from, to, since := d.Lowest, d.Highest, hour-coldest
	switch {
	case hour < coldest:
		from, to, since = r.On(day-1).Highest, d.Lowest, hour+hoursInDay-warmest
	case hour > warmest:
		from, to, since = d.Highest, r.On(day+1).Lowest, hour-warmest
	}
	return Hour{
		Temperature: from + (to-from)*eased(float64(since)/(warmest-coldest)),
		Wind:        d.Wind, Rain: d.Rain / hoursInDay, Radiation: d.Radiation * (d.sunBy(hour+1) - d.sunBy(hour)),
	}
}

// sunBy returns the share of the day's radiation that has arrived by an hour.
func (d *Day) sunBy(hour int) float64 {
	fromNoon := float64(60*hour - minutesInDay/2)
	return eased(min(max(0.5+fromNoon/max(d.Daylight, 1), 0), 1))
}

// eased rises from 0 to 1 along half a cosine wave.
func eased(x float64) float64 { return (1 - math.Cos(math.Pi*x)) / 2 }

// sumUp returns the day that some hours make. Snow is the mean depth.
func sumUp(hours []Reading) Day {
	d := Day{Lowest: math.Inf(1), Highest: math.Inf(-1)}
	for _, h := range hours {
		d.Lowest, d.Highest = min(d.Lowest, h.Temperature), max(d.Highest, h.Temperature)
		d.Temperature, d.Wind, d.Snow = d.Temperature+h.Temperature, d.Wind+h.Wind, d.Snow+h.Snow
		d.Rain, d.Radiation = d.Rain+h.Rain, d.Radiation+h.Radiation
	}
	d.Temperature, d.Wind, d.Snow = d.Temperature/hoursInDay, d.Wind/hoursInDay, d.Snow/hoursInDay
	return d
}
