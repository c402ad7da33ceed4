package landscape_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
	"alma/engine/formats/almass/almasstest"
	"alma/engine/landscape"
)

// hourReader is a behavior that notes the temperature of each hour.
type hourReader struct {
	land *landscape.Land
	seen *[]float64
}

func (b *hourReader) Setup(s *engine.Setup) error {
	b.land = landscape.Attach(s)
	s.Every(clock.Hour)
	return nil
}

func (b *hourReader) Run(t *engine.Tick) error {
	*b.seen = append(*b.seen, b.land.Hour(t.Now).Temperature)
	return nil
}

func TestTheStartUpTakesTheFirstYearOfTheWeather(t *testing.T) {
	lines := almasstest.Days(2001, 2, func(day time.Time) string {
		return fmt.Sprintf("%s,%d,%d", day.Format(time.DateOnly), day.Year()-2000, day.Day())
	})
	p := enginetest.Parse(t, "[run]\nlength = '1 day'\n[weather]\nsource = 'table'\ntable.columns.wind = 'none'",
		"weather.table.file="+almasstest.File(t, "weather.csv", "date,temp,rain\n"+strings.Join(lines, "\n")))
	var hours []float64
	p.AddBehavior(&engine.Kind{Needs: landscape.Needs, New: func() engine.Part { return &hourReader{seen: &hours} }}, "hours")
	sim := enginetest.Run(t, p, 1)
	if samples := sim.ReadGauges(nil); len(samples) != 2 || samples[0].Value != 2 || samples[1].Value != 1 {
		t.Errorf("the gauges read %v, want 2 °C and 1 mm", samples)
	}
	if hours[3] != 2-7 || hours[15] != 2+7 || sim.Project().Origin.Inputs[0].Name != "weather.csv" {
		t.Errorf("the hours are %v and the inputs %v", hours, sim.Project().Origin.Inputs)
	}
}

func TestASouthernYearBeginsInJulyAndUnusedColumnsAreNamed(t *testing.T) {
	lines := almasstest.Days(2001, 1, func(day time.Time) string {
		return fmt.Sprintf("%s,%d,%d,3", day.Format(time.DateOnly), day.Month(), day.Day())
	})
	p := enginetest.Parse(t, "[run]\nlength = '1 day'\n[weather]\nsource = 'table'\ntable.columns.wind = 'none'", "site.latitude=-40",
		"weather.table.file="+almasstest.File(t, "weather.csv", "date,temp,rain,Globalstrahlung\n"+strings.Join(lines, "\n")))
	p.AddBehavior(&engine.Kind{Needs: landscape.Needs, New: func() engine.Part { return &hourReader{seen: new([]float64)} }}, "hours")
	sim := enginetest.Run(t, p, 1)
	if samples := sim.ReadGauges(nil); samples[0].Value != 7 || samples[1].Value != 2 {
		t.Errorf("the gauges read %v, want the 7 °C and 2 mm of 2 July", samples)
	}
	enginetest.Mentions(t, errors.New(strings.Join(sim.Project().Origin.Notes, "\n")), "weather.csv are not used: Globalstrahlung.", "begins on 2 July")
}
