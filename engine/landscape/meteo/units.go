package meteo

import "regexp"

// unit turns a number into the unit of Day: it adds the offset, then multiplies by the factor.
type unit struct {
	name string
	// spelling matches the unit in a title, once that is down to lower-case letters and digits.
	spelling       *regexp.Regexp
	factor, offset float64
	// hourly marks a mean over the row's time, whose factor gives an hour's sum.
	hourly bool
}

func scaled(name, spelling string, factor float64) unit {
	return unit{name: name, spelling: regexp.MustCompile("^(in)?(" + spelling + ")$"), factor: factor}
}

func (u unit) shifted(by float64) unit {
	u.offset = by
	return u
}

func (u unit) perHour() unit {
	u.hourly = true
	return u
}

func (u unit) convert(v float64, hourly bool) float64 {
	if u.hourly && !hourly {
		v *= hoursInDay
	}
	return (v + u.offset) * u.factor
}

const (
	degrees = `(deg(rees?)?|[oº])?`
	perTime = `((per)?(d|day|h|hr|hour)1?)?`
	perArea = `((per)?m[2²]?)?` + perTime
)

// The first of each list is the unit of Day.
var (
	temperatureUnits = []unit{
		scaled("°C", degrees+`(c|celsius)|deg(rees?)?`, 1), scaled("0.1 °C", `01`+degrees+`c`, 0.1),
		scaled("°F", degrees+`(f|fahrenheit)`, 5.0/9).shifted(-32), scaled("K", degrees+`(k|kelvin)`, 1).shifted(-273.15),
	}
	rainUnits = []unit{
		scaled("mm", `(mm|(kg|l)m[2²])`+perTime, 1), scaled("0.1 mm", `01mm`, 0.1), scaled("cm", `cm`+perTime, 10),
		scaled("m", `m`, 1000), scaled("inches", `in(ch(es)?)?`+perTime, 25.4),
	}
	windUnits = []unit{
		scaled("m/s", `m(p|per)?s(ec)?1?`, 1), scaled("0.1 m/s", `01ms`, 0.1), scaled("km/h", `k(m|p|mp)hr?1?`, 1/3.6),
		scaled("knots", `kn|kts?|knots?`, 1852.0/3600), scaled("mph", `mph`, 0.44704),
	}
	radiationUnits = []unit{
		scaled("MJ/m²", `mj`+perArea, 1), scaled("kJ/m²", `kj`+perArea, 1e-3), scaled("J/m²", `j`+perArea, 1e-6),
		scaled("J/cm²", `jcm[2²]`+perTime, 0.01), scaled("W/m²", `w(m[2²]?)?`, 0.0036).perHour(),
		scaled("Wh/m²", `whr?`+perArea, 0.0036), scaled("kWh/m²", `kwhr?`+perArea, 3.6),
	}
	snowUnits = []unit{scaled("cm", `cm`, 1), scaled("mm", `mm`, 0.1), scaled("m", `m`, 100), scaled("inches", `in(ch(es)?)?`, 2.54)}
)

func unitNames(units []unit) []string {
	names := []string{"from the file"}
	for _, u := range units {
		names = append(names, u.name)
	}
	return names
}

// The choices of unit. Zero leaves it to the file.
type (
	// TemperatureUnit is a unit of temperature.
	TemperatureUnit uint8
	// RainUnit is a unit of rain.
	RainUnit uint8
	// WindUnit is a unit of wind speed.
	WindUnit uint8
	// RadiationUnit is a unit of radiation.
	RadiationUnit uint8
	// SnowUnit is a unit of snow depth.
	SnowUnit uint8
)

// Choices implements param.Chooser.
func (TemperatureUnit) Choices() []string { return unitNames(temperatureUnits) }

// Choices implements param.Chooser.
func (RainUnit) Choices() []string { return unitNames(rainUnits) }

// Choices implements param.Chooser.
func (WindUnit) Choices() []string { return unitNames(windUnits) }

// Choices implements param.Chooser.
func (RadiationUnit) Choices() []string { return unitNames(radiationUnits) }

// Choices implements param.Chooser.
func (SnowUnit) Choices() []string { return unitNames(snowUnits) }
