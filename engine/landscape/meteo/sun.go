package meteo

import "math"

// DanishLatitude is that of ALMaSS's radiation, and of its maps unless they say otherwise.
const DanishLatitude = 56.166666

const (
	degree       = math.Pi / 180
	minutesInDay = 24 * 60
)

// sun returns the declination at noon and the sun's strength relative to its mean, by the
// low-precision solar coordinates of almanacs. The half day averages over the leap years.
func sun(day int) (declination, strength float64) {
	n := float64(day) + 0.5
	anomaly := (357.528 + 0.9856003*n) * degree
	longitude := (280.460 + 0.9856474*n + 1.915*math.Sin(anomaly) + 0.020*math.Sin(2*anomaly)) * degree
	distance := 1.00014 - 0.01671*math.Cos(anomaly)
	return math.Asin(math.Sin(23.439*degree) * math.Sin(longitude)), 1 / (distance * distance)
}

// halfArc returns the angle that the earth turns through between noon and the sun's sinking to an altitude.
func halfArc(latitude, declination, altitude float64) float64 {
	cosine := (math.Sin(altitude) - math.Sin(latitude)*math.Sin(declination)) / (math.Cos(latitude) * math.Cos(declination))
	return math.Acos(min(max(cosine, -1), 1))
}

// Daylight returns the minutes from sunrise to sunset on a day of the year.
func Daylight(latitude float64, day int) float64 {
	const rimOnHorizon = -0.833 * degree // with refraction
	declination, _ := sun(day)
	return halfArc(latitude*degree, declination, rimOnHorizon) / math.Pi * minutesInDay
}

// aboveAtmosphere returns a day's radiation on a level surface in space, in MJ/m².
func aboveAtmosphere(latitude float64, day int) float64 {
	const solarConstant = 0.0820 // MJ/m² a minute
	declination, strength := sun(day)
	phi := latitude * degree
	arc := halfArc(phi, declination, 0)
	height := arc*math.Sin(phi)*math.Sin(declination) + math.Cos(phi)*math.Cos(declination)*math.Sin(arc)
	return minutesInDay / math.Pi * solarConstant * strength * height
}

// danishRadiation is two harmonics fitted to the table in ALMaSS, which they match to 0.0001 MJ/m².
func danishRadiation(day int) float64 {
	angle := turnOfYear(float64(day))
	return 9.478 - 9.221*math.Cos(angle) + 1.458*math.Sin(angle) + 0.653*math.Cos(2*angle) - 0.421*math.Sin(2*angle)
}

func turnOfYear(days float64) float64 { return 2 * math.Pi * days / DaysInYear }

// UsualRadiation returns the MJ/m² of a day of the year where none was measured. It is Denmark's
// in the same season, plus the share of any more sun that passes a Danish summer sky.
func UsualRadiation(latitude float64, day int) float64 {
	const clearest, dullest = 0.47, 0.2
	season := day
	if latitude < 0 {
		season = (day + DaysInYear/2) % DaysInYear
	}
	here := aboveAtmosphere(latitude, day)
	return max(danishRadiation(season)+clearest*(here-aboveAtmosphere(DanishLatitude, season)), dullest*here)
}
