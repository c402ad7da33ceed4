package climate

import (
	"errors"
	"math"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/param"
)

const (
	trendDoc     = " is its starting value + rate × years^exponent, kept within limits. Years are counted to the start of the step."
	trendChecked = "Through the growth that it drives, tree by tree on a reference stand."
)

// TemperatureChangeKind warms or cools the plot.
var TemperatureChangeKind = &engine.Kind{
	Name: "temperature-change", Title: "Temperature change", Family: Family, New: engine.Make[TemperatureChange],
	Doc: "Mean annual temperature, in °C," + trendDoc, Source: "SORTIE-ND user manual", Needs: Needs, Checked: trendChecked,
	Sortie: []engine.SortieName{{Name: "TemperatureClimateChange", Element: "ClimateChange"}},
}

// PrecipitationChangeKind makes the plot wetter or drier.
var PrecipitationChangeKind = &engine.Kind{
	Name: "precipitation-change", Title: "Precipitation change", Family: Family, New: engine.Make[PrecipitationChange],
	Doc: "Annual precipitation, in mm," + trendDoc, Source: "SORTIE-ND user manual", Needs: Needs, Checked: trendChecked,
	Differences: []string{"Precipitation stops at 0, whatever the lowest value."},
	Sortie:      []engine.SortieName{{Name: "PrecipitationClimateChange", Element: "ClimateChange"}},
}

// Trend moves a value away from where it started.
type Trend struct {
	Rate     float64 `doc:"Change after one year" default:"0" sortie:"sc_climateChange{}B"`
	Exponent float64 `doc:"1 gives a steady change, and more a quickening one" default:"1" sortie:"sc_climateChange{}C"`
	Lowest   float64 `doc:"The value never falls below this; empty for no limit" optional:"true" sortie:"sc_climateChangeMin{}"`
	Highest  float64 `doc:"The value never rises above this; empty for no limit" optional:"true" sortie:"sc_climateChangeMax{}"`

	climate *Climate
	start   Year
}

// Setup implements engine.Part.
func (b *Trend) Setup(s *engine.Setup) error {
	b.climate, _ = attach(s)
	b.start = b.climate.now.Year
	if b.Lowest > b.Highest {
		return param.Problemf("lowest", "%g is above the highest value, %g; lower it", b.Lowest, b.Highest)
	}
	return nil
}

func (b *Trend) from(value float64, t *engine.Tick) (float64, error) {
	if b.Rate != 0 { // a negative exponent makes the first step's power infinite
		value += b.Rate * detmath.Pow((t.Now-t.Period).Years(), b.Exponent)
	}
	if value < b.Lowest {
		return b.Lowest, nil
	}
	if value > b.Highest {
		return b.Highest, nil
	}
	if math.IsInf(value, 0) {
		return 0, errors.New("the trend is infinite; change its exponent or give it limits")
	}
	return value, nil
}

// TemperatureChange is a trend in temperature.
type TemperatureChange struct {
	Trend `sortie:"Temp"`
}

// Run implements engine.Behavior.
func (b *TemperatureChange) Run(t *engine.Tick) (err error) {
	b.climate.now.Temperature, err = b.from(b.start.Temperature, t)
	return err
}

// PrecipitationChange is a trend in precipitation.
type PrecipitationChange struct {
	Trend    `sortie:"Precip"`
	Seasonal bool `doc:"Seasonal precipitation changes in proportion" label:"Change seasonal precipitation too" sortie:"sc_climateChangeOtherPrecip?"`
}

// Run implements engine.Behavior.
func (b *PrecipitationChange) Run(t *engine.Tick) error {
	next, err := b.from(b.start.Precipitation, t)
	now, next := &b.climate.now, max(next, 0)
	if b.Seasonal && now.Precipitation != 0 {
		now.SeasonalPrecipitation *= next / now.Precipitation
	}
	now.Precipitation = next
	return err
}
