package meteo_test

import (
	"math"
	"slices"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/formats/sheet"
	"alma/engine/landscape/meteo"
	"alma/engine/param"
)

var denmark = meteo.Place{Latitude: meteo.DanishLatitude, Swing: 7}

func TestDaylightRunsFromSunriseToSunset(t *testing.T) {
	const june21, december21 = 171, 354
	// 720 minutes, and 4 for each degree that the rim is seen before the centre rises.
	enginetest.Near(t, "June at the equator", meteo.Daylight(0, june21), 720+8*0.833/math.Cos(23.44*math.Pi/180), 0.1)
	enginetest.Near(t, "midnight sun", meteo.Daylight(70, june21), 1440, 0)
	enginetest.Near(t, "polar night", meteo.Daylight(-90, june21), 0, 0)
	enginetest.Near(t, "southern summer", meteo.Daylight(-50, december21), meteo.Daylight(50, june21), 0.1)
}

func TestRadiationIsPossibleEverywhere(t *testing.T) {
	for latitude := -90.0; latitude <= 90; latitude += 5 {
		for day := range meteo.DaysInYear {
			if r := meteo.UsualRadiation(latitude, day); !(r >= 0 && r < 25) || r > 0 && meteo.Daylight(latitude, day) == 0 {
				t.Fatalf("day %d at %v° has %v MJ/m²", day, latitude, r)
			}
		}
	}
}

func TestTheSunAgreesWithALMaSSsDanishTable(t *testing.T) {
	table, err := sheet.Read(enginetest.Reference(t, "almass/data/tables/denmark_radiation_daylength.csv"), sheet.Titles{"day"})
	enginetest.Must(t, err)
	for day, row := range table.Rows {
		radiation, _ := row.Real(1)
		minutes, _ := row.Real(2)
		enginetest.Near(t, "radiation", meteo.UsualRadiation(meteo.DanishLatitude, day), radiation, 0.0001)
		enginetest.Near(t, "daylight", meteo.Daylight(meteo.DanishLatitude, day), minutes, 8)
	}
}

func climate() (c meteo.Climate) {
	param.Bind(&c, "", nil).Reset()
	return c
}

func TestGeneratedWeatherHasItsClimate(t *testing.T) {
	c := climate()
	c.Years = 200
	days := c.Generate(denmark).Days
	var sum, squares, products, before, wind, rain, wetDays, wetSpells float64
	for i, d := range days {
		departure := d.Temperature - c.Temperature - c.Seasons*math.Cos(2*math.Pi*float64(i-c.WarmestDay)/365)
		sum, squares, products, before = sum+departure, squares+departure*departure, products+departure*before, departure
		wind, rain = wind+d.Wind, rain+d.Rain
		if d.Rain > 0 {
			if wetDays++; i == 0 || days[i-1].Rain == 0 {
				wetSpells++
			}
		}
	}
	n := float64(len(days))
	enginetest.Near(t, "mean departure", sum/n, 0, 0.1)
	enginetest.Near(t, "spread", math.Sqrt(squares/n), c.Spread, 0.06)
	enginetest.Near(t, "persistence", products/squares, c.Persistence, 0.01)
	enginetest.Near(t, "rain", rain/200, c.Rain, 15)
	enginetest.Near(t, "wet spell", wetDays/wetSpells, c.WetSpell, 0.08)
	enginetest.Near(t, "dry spell", (n-wetDays)/wetSpells, c.DrySpell, 0.08)
	enginetest.Near(t, "wind", wind/n, c.Wind, 0.05)
}

func TestGeneratedWeatherFollowsItsSeedAlone(t *testing.T) {
	c := climate()
	c.Years = 1
	short := c.Generate(denmark).Days
	c.Years = 2
	if !slices.Equal(c.Generate(denmark).Days[:365], short) {
		t.Error("more years change the first")
	}
	if c.Seed++; c.Generate(denmark).Days[0] == short[0] {
		t.Error("another seed gives the same day")
	}
}

func TestTheHoursOfADayKeepItsSumsAndExtremes(t *testing.T) {
	r := climate().Generate(denmark)
	for _, day := range []int{0, 100, 180} {
		var rain, radiation float64
		for hour := range 24 {
			rain, radiation = rain+r.At(day, hour).Rain, radiation+r.At(day, hour).Radiation
		}
		d := r.On(day)
		enginetest.Near(t, "rain", rain, d.Rain, 1e-9)
		enginetest.Near(t, "radiation", radiation, d.Radiation, 1e-9)
		enginetest.Near(t, "radiation at night", r.At(day, 1).Radiation, 0, 0)
		enginetest.Near(t, "03:00", r.At(day, 3).Temperature, d.Lowest, 1e-9)
		enginetest.Near(t, "15:00", r.At(day, 15).Temperature, d.Highest, 1e-9)
		enginetest.Near(t, "21:00", r.At(day, 21).Temperature, (d.Highest+r.On(day+1).Lowest)/2, 1e-9)
		enginetest.Near(t, "midnight", r.At(day, 0).Temperature, d.Lowest+(r.On(day-1).Highest-d.Lowest)*(1-math.Sqrt(0.5))/2, 1e-9)
	}
}
