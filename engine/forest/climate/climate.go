// Package climate holds the climate of the plot and the behaviors that change it.
package climate

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/forest"
	"alma/engine/state"
)

// Family is the catalogue's family of behaviors that change the climate.
const Family engine.Family = "climate"

// Kind is the section that holds the climate.
var Kind = &engine.Kind{
	Name: "climate", Title: "Climate", New: engine.Make[Climate],
	Doc: "The climate of the whole plot at the start. It stays so unless a climate behavior changes it.",
}

// Needs lists the sections of a forest behavior that uses the climate.
var Needs = []*engine.Kind{forest.StandKind, Kind}

// Year sums up the weather of a year.
type Year struct {
	Temperature           float64 `doc:"Mean annual temperature" unit:"°C" default:"0" sortie:"plot_{}temp_C|plot_{}temp?"`
	Precipitation         float64 `doc:"Annual precipitation" unit:"mm" default:"0" sortie:"plot_{}precip_mm_yr|plot_{}precip?"`
	SeasonalPrecipitation float64 `doc:"Water that plants can use in the growing season" unit:"mm" default:"0" sortie:"plot_{}seasonal_precipitation?"`
	WaterDeficit          float64 `doc:"Potential less actual evapotranspiration" unit:"mm" default:"0" sortie:"plot_{}water_deficit?"`
}

// Walk implements state.Part.
func (y *Year) Walk(c *state.Codec) {
	for _, value := range y.values() {
		state.Value(c, value)
	}
}

func (y *Year) values() [4]*float64 {
	return [...]*float64{&y.Temperature, &y.Precipitation, &y.SeasonalPrecipitation, &y.WaterDeficit}
}

// Conditions is the climate at one time.
type Conditions struct {
	Year
	NitrogenDeposition float64 `doc:"Nitrogen deposited in a year, in the unit to which the nitrogen effect was fitted" default:"0" sortie:"plot_n_dep?"`
	LongTerm           Year    `label:"Long-term mean" sortie:"ltm_"`
}

// Climate holds the conditions at the start, and keeps those of the present.
type Climate struct {
	Conditions

	now Conditions
}

// Setup implements engine.Part.
func (c *Climate) Setup(s *engine.Setup) error {
	c.now = c.Conditions
	s.Keep("year", &c.now.Year)
	s.Keep("long-term mean", &c.now.LongTerm)
	s.Keep("nitrogen", state.Of(&c.now.NitrogenDeposition))
	return nil
}

// Now returns the present conditions.
func (c *Climate) Now() Conditions { return c.now }

// attach makes a behavior that changes the climate act once in each forest step, whose length it returns.
func attach(s *engine.Setup) (*Climate, clock.Span) {
	return engine.Shared[*Climate](s), forest.Attach(s).Stand.Step
}
