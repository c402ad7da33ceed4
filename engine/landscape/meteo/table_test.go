package meteo_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"alma/engine/enginetest"
	"alma/engine/formats/almass/almasstest"
	"alma/engine/landscape/meteo"
	"alma/engine/param"
)

func read(t *testing.T, table meteo.Table, header string, lines []string) (*meteo.Record, error) {
	table.File = param.File(almasstest.File(t, "weather.csv", header+"\n"+strings.Join(lines, "\n")))
	readings, err := table.Read()
	if err != nil {
		return nil, err
	}
	return readings.Record(meteo.Years{}, denmark)
}

// year returns the days of 2004, with the same values after each date.
func year(values string) []string {
	return almasstest.Days(2004, 1, func(day time.Time) string { return day.Format("2006-01-02,") + values })
}

const usual = "date,temperature,rain,wind"

func TestDatesAreReadInAnySpelling(t *testing.T) {
	for _, c := range [][2]string{
		{"Date", "2006-01-02"}, {"Date", "02/01/2006"}, {"Date", "1/2/2006"}, {"Date", "2.1.06"}, {"Date", "06/01/02"}, {"DAY", "20060102"},
		{"Date", "02-Jan-06"}, {"Date", "Monday, January 2, 2006"}, {"time", "2006-01-02T09:00:00Z"}, {"Date", "1/2/2006 3:04 PM"},
		{"YEAR;MO;DY", "2006;1;2"}, {"day;month;year", "2;Jan;2006"}, {"Year;DOY", "2006;002"}, {"date", "serial"},
	} {
		lines := almasstest.Days(2004, 1, func(day time.Time) string {
			date := strings.Replace(day.Format(c[1]), "serial", fmt.Sprint(37986+day.YearDay()), 1)
			return fmt.Sprintf("%s;%d,5;%d;1", date, day.Month(), day.Day())
		})
		slices.Reverse(lines)
		r, err := read(t, meteo.Table{}, "Station 7\n\n"+c[0]+";Temp;Rain;Wind", lines)
		enginetest.Must(t, err)
		if d := r.Days[61]; len(r.Days) != 365 || d.Temperature != 3.5 || d.Rain != 3 {
			t.Errorf("%q gives %d days, with 3 March as %+v", c[1], len(r.Days), d)
		}
	}
}

func TestUnitsComeFromTitlesSizesOrTheProject(t *testing.T) {
	named := meteo.Table{
		Columns: meteo.Columns{Date: "Dag", Temperature: "TG", Rain: "RH", Wind: "FG", Radiation: "Q"},
		Units:   meteo.Units{Temperature: 2, Rain: 2, Wind: 2, Radiation: 4},
	}
	for _, c := range []struct {
		table          meteo.Table
		header, values string
	}{
		{header: "date,GRID_NO,TEMPERATURE_AVG,PRECIPITATION,WINDSPEED,RADIATION", values: "97100,10,12.7,5,10800"},
		{header: "date,Mean temp (°F),Rainfall [in],wind (km/h),Solar radiation (W m-2)", values: "50,0.5,18,125"},
		{header: "date,temp_k,rain_cm,wind_ms,rad_kWh_m2", values: "283.15,1.27,5,3"},
		{header: "date,tmin,tmax,prcp,wind,srad", values: "3,17,12.7,5,10.8"},
		{header: "date,temp,rain,wind,rad\n,degF,[mm],m/s,MJ/m2/day", values: "50,12.7,5,10.8"},
		{named, "Dag,TG,RH,FG,Q", "100,127,50,1080"},
	} {
		r, err := read(t, c.table, c.header, year(c.values))
		enginetest.Must(t, err)
		d := r.Days[0]
		if got := fmt.Sprintf("%.6g", []float64{d.Temperature, d.Lowest, d.Rain, d.Wind, d.Radiation}); got != "[10 3 12.7 5 10.8]" {
			t.Errorf("%q gives %s", c.header, got)
		}
	}
}

func TestSnowLiesInFrostAndMelts(t *testing.T) {
	lines := year("5,0,1")
	for i, values := range []string{"-3,10,1", "-3,2,1", "-0.5,0,1", "2,3,1", "9,0,1", "-0.5,0,1"} {
		lines[i] = lines[i][:len("2004-01-01,")] + values
	}
	r, err := read(t, meteo.Table{}, usual, lines)
	enginetest.Must(t, err)
	for i, want := range []float64{10, 11.9, 12.4, 7.4, 0, 0} {
		enginetest.Near(t, "snow", r.Days[i].Snow, want, 1e-9)
	}
}

func TestATableMayBeHourly(t *testing.T) {
	var lines []string
	for _, date := range year("") {
		for hour := range 24 {
			lines = append(lines, fmt.Sprintf("%s%d,%d,0.5,2", date, hour+1, hour))
		}
	}
	r, err := read(t, meteo.Table{}, "date,hour,temperature,rain,wind", lines)
	enginetest.Must(t, err)
	if d, h := r.Days[0], r.At(180, 12); d.Temperature != 11.5 || d.Highest != 23 || d.Rain != 12 || h.Temperature != 12 || !(h.Radiation > 1) {
		t.Errorf("the day is %+v and the hour %+v", d, h)
	}
}

func TestAFaultyTableNamesItsLine(t *testing.T) {
	good := year("10,0,3")
	with := func(line ...string) []string { return slices.Concat(good[:9], line, good[10:]) }
	for _, c := range []struct {
		header  string
		lines   []string
		phrases []string
	}{
		{usual, with(), []string{"weather.csv:11", "gap", "9 January 2004"}},
		{usual, with(good[9], good[3]), []string{"weather.csv:12", "4 January 2004 is on line 5 too"}},
		{usual, with("2004-01-10,10,NA,3"), []string{"weather.csv:11", "rain has no value"}},
		{usual, with("2004-01-10,10,0,-99"), []string{"weather.csv:11", "wind is -99"}},
		{usual, with("2004-01-32,10,0,3"), []string{"weather.csv:11", "no day 32"}},
		{usual, append(good, "Total,10,0,3"), []string{"weather.csv:368", "not a date"}},
		{usual, nil, []string{"weather.csv", "no weather"}},
		{"date,temperature,rain,gust", good, []string{"weather.csv:1", "weather.table.columns.wind", "none"}},
		{"date,temperature,rain,precipitation", good, []string{`"rain" and "precipitation"`, "weather.table.columns.rain"}},
		{"date,temperature,rain,wind (Beaufort)", good, []string{"weather.table.units.wind", "knots"}},
		{usual + ",radiation", year("10,0,3,50"), []string{"weather.table.units.radiation"}},
		{usual + ",radiation", year("10,0,3,"), []string{"weather.csv:2", "radiation has no value"}},
		{"date,tmax,tmin,rain,wind", year("1,9,0,3"), []string{"weather.csv:2", "above the highest"}},
	} {
		_, err := read(t, meteo.Table{}, c.header, c.lines)
		enginetest.Mentions(t, err, c.phrases...)
	}
}

func TestAMARSTableReadsAsItIs(t *testing.T) {
	readings, err := meteo.Table{File: param.File(enginetest.Reference(t, "almass/data/nrw1/weather_mars-97100.csv"))}.Read()
	enginetest.Must(t, err)
	r, err := readings.Record(meteo.Years{}, denmark)
	enginetest.Must(t, err)
	if d := r.Days[0]; len(r.Days) != 42*365 || d.Temperature != 3.7 || d.Rain != 0.1 || d.Wind != 3.6 || d.Radiation != 1.68 {
		t.Errorf("%d days, the first of which is %+v", len(r.Days), d)
	}
}
