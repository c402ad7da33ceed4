package landscape

import (
	"alma/engine"
	"alma/engine/landscape/meteo"
)

// WeatherKind is the section that gives the weather.
var WeatherKind = &engine.Kind{
	Name: "weather", Title: "Weather", New: engine.Make[Weather], Needs: []*engine.Kind{MapKind},
	Doc: "Daily weather. Its years repeat when they run out.",
}

// Weather says where the weather comes from.
type Weather struct{}

// Setup implements engine.Part.
func (b *Weather) Setup(s *engine.Setup) error {
	Attach(s).weather = &meteo.Record{Days: make([]meteo.Day, meteo.DaysInYear)}
	return nil
}
