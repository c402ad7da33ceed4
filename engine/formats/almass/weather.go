package almass

import (
	"strings"

	"alma/engine/landscape/meteo"
	"alma/engine/param"
)

// WeatherFile is a .pre file of weather. A daily one does not say which further columns it has.
type WeatherFile struct {
	File            param.File `doc:"Daily or hourly weather (MAP_WEATHER_FILE)" files:".pre .txt"`
	Extremes        bool       `doc:"A daily file has the lowest and highest temperature (WEATHER_MINMAXTEMP)"`
	SoilTemperature bool       `doc:"Then soil temperature, which is not used (WEATHER_SOILTEMP)"`
	Snow            bool       `doc:"Then snow depth (WEATHER_SNOWCOVER)"`
	Humidity        bool       `doc:"Then humidity, which is not used (WEATHER_RELHUMIDITY)"`
	Twilight        bool       `doc:"Then soil temperature at twilight, which is not used (WEATHER_SOILTEMPTWILIGHT)"`
	Radiation       bool       `doc:"Then radiation in MJ/m² (WEATHER_RADIATION)"`
	FlyingHours     bool       `doc:"Then flying hours, which are not used (WEATHER_FLYINGHOURS)"`
}

// weatherColumn is a column after the date. One that no model uses has no value.
type weatherColumn struct {
	name  string
	value *float64
}

func (f WeatherFile) columns(d *meteo.Day, hourly bool) []weatherColumn {
	temperature, wind, rain := weatherColumn{"temperature", &d.Temperature}, weatherColumn{"wind", &d.Wind}, weatherColumn{"rain", &d.Rain}
	soil, snow, humidity := weatherColumn{name: "soil temperature"}, weatherColumn{"snow", &d.Snow}, weatherColumn{name: "humidity"}
	radiation := weatherColumn{"radiation", &d.Radiation}
	if hourly {
		return []weatherColumn{temperature, wind, {name: "wind direction"}, rain, soil, snow, humidity, radiation}
	}
	columns := []weatherColumn{temperature, wind, rain}
	add := func(declared bool, more ...weatherColumn) {
		if declared {
			columns = append(columns, more...)
		}
	}
	add(f.Extremes, weatherColumn{"lowest", &d.Lowest}, weatherColumn{"highest", &d.Highest})
	add(f.SoilTemperature, soil)
	add(f.Snow, snow)
	add(f.Humidity, humidity)
	add(f.Twilight, weatherColumn{name: "twilight soil temperature"})
	add(f.Radiation, radiation)
	add(f.FlyingHours, weatherColumn{name: "flying hours"})
	return columns
}

// Read reads the file.
func (f WeatherFile) Read() (*meteo.Readings, error) {
	const hourlyMark, unknownWind, megajoulesInWattHour = 2, -1, 3600 / 1e6
	t := open(string(f.File))
	t.skipTitles()
	if len(t.words) > 1 && t.words[1][0] <= '9' && t.words[1][0] >= '0' {
		t.failf("the number of days is missing; put it on a line of its own above the first day, or read the file as a table")
	}
	stated := t.count("days")
	readings := &meteo.Readings{Path: t.Path, Input: t.input, Hourly: stated.n == hourlyMark}
	names, advice := []string{"year", "month", "day"}, "correct the line, or declare the file's further columns, as with WEATHER_MINMAXTEMP"
	if t.words = nil; readings.Hourly {
		stated, names, advice = t.count("hours"), append(names, "hour"), "correct the line"
	}
	t.skipTitles()

	var row meteo.Reading
	columns := f.columns(&row.Day, readings.Hourly)
	for _, c := range columns {
		names = append(names, c.name)
	}
	readings.Fault = t.allDespite(stated, func() {
		if len(t.words) != len(names) {
			t.failf("the line has %d values and needs %d (%s), parted by spaces or tabs; %s", len(t.words), len(names), strings.Join(names, ", "), advice)
		}
		row = t.moment(readings.Hourly)
		for _, c := range columns {
			if c.value == nil {
				t.word(c.name)
			} else {
				*c.value = t.real(c.name)
			}
		}
		if row.Wind == unknownWind {
			row.Wind = 0
		}
		if readings.Hourly {
			row.Radiation *= megajoulesInWattHour
		}
		readings.Rows = append(readings.Rows, row)
	})
	return readings, t.err
}

func (t *text) moment(hourly bool) meteo.Reading {
	year, month, day, hour := t.integer("year"), t.integer("month"), t.integer("day"), 0
	if hourly {
		hour = t.integer("hour")
	}
	when, err := meteo.Moment(year, month, day, hour)
	if err != nil {
		t.failf("%v", err)
	}
	return meteo.Reading{Day: meteo.Unmeasured(), When: when, Line: t.Line}
}
