package climate_test

import (
	"fmt"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest/climate"
)

const site = "species = ['Fir']\nrun.length = '6 years'\ntrees.step = '2 years'\n" +
	"climate = { temperature = -2, precipitation = 800, seasonal_precipitation = 400, nitrogen_deposition = 3 }\n[[behavior]]\nid = 'c'\n"

func last(t *testing.T, text string) climate.Conditions {
	t.Helper()
	p := enginetest.Parse(t, site+text)
	enginetest.OneDigest(t, p)
	return enginetest.Run(t, p, 1).Project().Section(climate.Kind).Params.(*climate.Climate).Now()
}

func TestTrendsCountYearsToTheStartOfTheStep(t *testing.T) {
	for values, want := range map[string]float64{
		"": -2, "rate = 0.5\nexponent = 2": 6, "rate = 0.5\nexponent = 2\nhighest = 1": 1, "rate = -1\nlowest = -3": -3,
	} {
		enginetest.Near(t, values, last(t, "kind = 'temperature-change'\n"+values).Temperature, want, 1e-12)
	}
	for values, want := range map[string][2]float64{
		"rate = -50": {600, 400}, "rate = -50\nseasonal = true": {600, 300}, "rate = -300\nseasonal = true": {0, 0},
	} {
		now := last(t, "kind = 'precipitation-change'\n"+values)
		enginetest.Near(t, values+": annual", now.Precipitation, want[0], 1e-9)
		enginetest.Near(t, values+": seasonal", now.SeasonalPrecipitation, want[1], 1e-9)
	}
}

// records has frost in all months but July, which is at 15 °C and has a demand of 130 mm. The
// precipitation of every month is 10 mm + the year.
func records(years ...int) string {
	var text strings.Builder
	text.WriteString("kind = 'climate-records'\nstorage = 40\nradiation.july = 19950\nweather = [\n")
	for _, year := range years {
		for _, month := range climate.MonthName(0).Choices() {
			fmt.Fprintf(&text, "{ year = %d, month = %q, temperature = %d, precipitation = %d },\n", year, month, map[bool]int{true: 15, false: -3}[month == "July"], 10+year)
		}
	}
	return text.String() + "]\n"
}

func TestRecordsGiveTheYearAndItsLongTermMean(t *testing.T) {
	const nitrogen = "nitrogen = [{ year = 1, deposition = 7 }, { year = 3, deposition = 8 }, { year = 5, deposition = 9 }]\n"
	now := last(t, records(-6, -4, -2, 1, 3, 5)+nitrogen+"long_term = 4")
	for what, pair := range map[string][2]float64{
		"temperature":             {now.Temperature, -1.5},
		"precipitation":           {now.Precipitation, 12 * 15},
		"seasonal precipitation":  {now.SeasonalPrecipitation, 40 + 15},
		"water deficit":           {now.WaterDeficit, 130 - 40 - 15},
		"nitrogen":                {now.NitrogenDeposition, 9},
		"long-term precipitation": {now.LongTerm.Precipitation, 12 * (8 + 11 + 13 + 15) / 4},
		"long-term deficit":       {now.LongTerm.WaterDeficit, 90 - (8+11+13+15)/4.0},
	} {
		enginetest.Near(t, what, pair[0], pair[1], 1e-9)
	}
	now = last(t, records(1, 3, 5)+"calendar_year = false")
	enginetest.Near(t, "precipitation from October", now.Precipitation, 3*13+9*15, 1e-9)
	enginetest.Near(t, "nitrogen without records", now.NitrogenDeposition, 3, 0)
}

func TestFaultyClimatesAreRefused(t *testing.T) {
	for text, phrase := range map[string]string{
		records(1, 3):                      "no row for January of year 5",
		records(1, 3, 5) + "long_term = 2": "no row for January of year -2",
		records(1, 3, 5) + "long_term = 1\ncalendar_year = false": "no row for October of year -2",
		records(1, 3, 3): "weather.25.month: January of year 3 is listed twice",
		records(0):       "no year 0",
		records(1, 3, 5) + "nitrogen = [{ year = 1 }]":         "nitrogen: there is no row for year 3",
		"kind = 'temperature-change'\nlowest = 3\nhighest = 2": "above the highest value",
	} {
		enginetest.Mentions(t, engine.Check(enginetest.Parse(t, site+text)).Err(), phrase)
	}
	endless := enginetest.Parse(t, site+"kind = 'temperature-change'\nrate = 1\nexponent = -1")
	enginetest.Mentions(t, enginetest.Start(t, endless, 1).Run(t.Context()), "step 1", "infinite")
}
