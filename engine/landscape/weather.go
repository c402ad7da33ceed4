package landscape

import (
	"math"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/files"
	"alma/engine/formats/almass"
	"alma/engine/landscape/meteo"
)

// WeatherKind is the section that gives the weather.
var WeatherKind = &engine.Kind{
	Name: "weather", Title: "Weather", New: engine.Make[Weather], Needs: []*engine.Kind{MapKind},
	Doc: "Daily or hourly weather: generated, from a table, or from ALMaSS's file. Its years repeat when they run out. " +
		"The site's latitude gives the day length, and the radiation where none was measured.",
	Source:  "Snow depth and the Danish radiation curve follow ALMaSS (Topping & Duan 2024, doi 10.3897/fmj.5.117593)",
	Checked: "Radiation and day length on each day of the year against ALMaSS's Danish table.",
}

// Weather says where the weather comes from.
type Weather struct {
	Source      WeatherSource      `doc:"Where the weather comes from"`
	Generated   meteo.Climate      `when:"source=generated"`
	Table       meteo.Table        `when:"source=table"`
	ALMaSS      almass.WeatherFile `when:"source=ALMaSS file" key:"almass" label:"ALMaSS"`
	meteo.Years `when:"source=table|source=ALMaSS file"`
	Swing       float64 `doc:"How far a day's lowest and highest lie from its mean, where they were not measured" unit:"°C" min:"0" max:"30" default:"7"`
}

// WeatherSource says where weather comes from.
type WeatherSource uint8

// The sources.
const (
	GeneratedWeather WeatherSource = iota
	TableWeather
	ALMaSSWeather
)

// Choices implements param.Chooser.
func (WeatherSource) Choices() []string { return []string{"generated", "table", "ALMaSS file"} }

type weatherKey struct {
	Weather
	latitude float64
}

var lastWeather files.Cache[weatherKey, meteo.Record]

// Setup implements engine.Part.
func (b *Weather) Setup(s *engine.Setup) error {
	place := meteo.Place{Latitude: s.Project.Site.Latitude, Swing: b.Swing}
	var (
		paths []string
		read  func() (*meteo.Readings, error)
	)
	switch b.Source {
	case TableWeather:
		paths, read = []string{string(b.Table.File)}, b.Table.Read
	case ALMaSSWeather:
		paths, read = []string{string(b.ALMaSS.File)}, b.ALMaSS.Read
	}
	record, err := lastWeather.Get(weatherKey{*b, place.Latitude}, paths, func() (*meteo.Record, error) {
		if read == nil {
			return b.Generated.Generate(meteo.Place{Latitude: math.Abs(place.Latitude), Swing: b.Swing}), nil
		}
		readings, err := read()
		if err != nil {
			return nil, err
		}
		return readings.Record(b.Years, place)
	})
	if err != nil {
		return err
	}
	land := Attach(s)
	land.weather = record
	s.Used(record.Inputs...)
	if s.Remark(record.Notes...); place.Southern() {
		s.Remark("South of the equator the run's year begins on 2 July, so that crops and animals keep their seasons. " +
			"Dates in the project and its results are northern ones: 1 April stands for 30 September.")
	}
	s.AddGauge(weatherGauge{land})
	return nil
}

// Hour returns the weather of the hour that a tick ending at now lies in.
func (l *Land) Hour(now clock.Span) meteo.Hour {
	lastMinute := ((now-clock.Minute)%clock.Day + clock.Day) % clock.Day
	return l.weather.At(int(l.Date(now)), int(lastMinute/clock.Hour))
}

var (
	temperatureSeries = engine.Series{Species: "Temperature", Metric: &engine.Metric{Name: "temperature", Title: "Temperature", Unit: "°C"}}
	rainSeries        = engine.Series{Species: "Rain", Metric: &engine.Metric{Name: "rain", Title: "Rain", Unit: "mm/day"}}
)

// weatherGauge shows the weather on charts.
type weatherGauge struct{ land *Land }

func (g weatherGauge) Measure(now clock.Span, samples []engine.Sample) []engine.Sample {
	day := g.land.Weather(g.land.Date(now))
	return append(samples, engine.Sample{Series: temperatureSeries, Value: day.Temperature}, engine.Sample{Series: rainSeries, Value: day.Rain})
}
