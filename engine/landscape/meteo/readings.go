package meteo

import (
	"fmt"
	"math"
	"slices"
	"time"

	"alma/engine"
	"alma/engine/param"
)

// Reading is one line of a weather file, for a day or an hour.
type Reading struct {
	// Day starts as Unmeasured.
	Day
	When time.Time
	Line int
	// Fault says what is wrong with the line's values. It counts only in the years that are used.
	Fault error
}

// Readings is the content of a weather file, in any order.
type Readings struct {
	Path   string
	Input  engine.Input
	Hourly bool
	Rows   []Reading
	Notes  []string
	// Fault is one of the whole file, which is reported after any of its rows.
	Fault error
}

// Years limits readings to some years. Zero stands for no limit.
type Years struct {
	FirstYear int `doc:"The year that the start-up begins with; 0 for the file's first whole year" min:"0" max:"9999" default:"0"`
	LastYear  int `doc:"The last year before they repeat; 0 for the file's last whole year" min:"0" max:"9999" default:"0"`
}

// Moment returns a date and hour, or why there is no such one.
func Moment(year, month, day, hour int) (time.Time, error) {
	when := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if y, m, d := when.Date(); y != year || int(m) != month || d != day || year < 1 || year > 9999 {
		return when, fmt.Errorf("there is no day %d in month %d of the year %d; correct the date", day, month, year)
	}
	if hour < 0 || hour >= hoursInDay {
		return when, fmt.Errorf("there is no hour %d; use one from 0 to 23", hour)
	}
	return when.Add(time.Duration(hour) * time.Hour), nil
}

// Record checks the readings and returns their whole years, less each 29 February.
func (r *Readings) Record(years Years, place Place) (*Record, error) {
	var problems param.Problems
	rows, err := r.wholeYears(years)
	problems.Add("", err)
	if problems.Add("", r.Fault); len(problems) > 0 {
		return nil, problems
	}
	record := r.record(rows, place)
	if place.Southern() {
		record.beginInJuly()
	}
	return record, nil
}

func (r *Readings) wholeYears(years Years) ([]Reading, error) {
	rows := slices.DeleteFunc(slices.Clone(r.Rows), func(row Reading) bool {
		year := row.When.Year()
		return isLeapDay(row.When) || year < years.FirstYear || years.LastYear > 0 && year > years.LastYear
	})
	slices.SortStableFunc(rows, func(a, b Reading) int { return a.When.Compare(b.When) })
	if err := r.checkSequence(rows); err != nil {
		return nil, err
	}
	perDay := 1
	if r.Hourly {
		perDay = hoursInDay
	}
	first := slices.IndexFunc(rows, func(row Reading) bool { return row.When.YearDay() == 1 && row.When.Hour() == 0 })
	count := (len(rows) - first) / perDay / DaysInYear
	if first < 0 || count == 0 {
		return nil, r.lacks("a whole year")
	}
	if start := rows[first].When.Year(); years.FirstYear > 0 && start != years.FirstYear {
		return nil, r.lacks(fmt.Sprintf("the whole of the first year, %d,", years.FirstYear))
	} else if start+count <= years.LastYear {
		return nil, r.lacks(fmt.Sprintf("the whole of the last year, %d,", years.LastYear))
	}
	rows = rows[first:][:count*DaysInYear*perDay]
	return rows, r.checkValues(rows)
}

func (r *Readings) record(rows []Reading, place Place) *Record {
	record := &Record{Inputs: []engine.Input{r.Input}, Notes: r.Notes}
	if !r.Hourly {
		for _, row := range rows {
			record.Days = append(record.Days, row.Day)
		}
		place.derive(record.Days)
		return record
	}
	for hours := range slices.Chunk(rows, hoursInDay) {
		record.Days = append(record.Days, sumUp(hours))
	}
	place.derive(record.Days)
	for i, row := range rows {
		if d, hour := &record.Days[i/hoursInDay], i%hoursInDay; math.IsNaN(row.Radiation) {
			row.Radiation = d.Radiation * (d.sunBy(hour+1) - d.sunBy(hour))
		}
		record.hours = append(record.hours, Hour{row.Temperature, row.Wind, row.Rain, row.Radiation})
	}
	return record
}

func isLeapDay(when time.Time) bool { return when.Month() == time.February && when.Day() == 29 }

func (r *Readings) lacks(what string) error {
	has := "it has no weather"
	if len(r.Rows) > 0 {
		byTime := func(a, b Reading) int { return a.When.Compare(b.When) }
		has = fmt.Sprintf("it runs from %s to %s", r.name(slices.MinFunc(r.Rows, byTime).When), r.name(slices.MaxFunc(r.Rows, byTime).When))
	}
	return param.Problem{File: r.Path, Message: fmt.Sprintf("the file lacks %s from 1 January to 31 December: %s. Add the days, or choose other years", what, has)}
}

func (r *Readings) name(when time.Time) string {
	if r.Hourly {
		return when.Format("2 January 2006 15:04")
	}
	return when.Format("2 January 2006")
}

func (r *Readings) problemf(row Reading, format string, args ...any) param.Problem {
	return param.Problem{File: fmt.Sprintf("%s:%d", r.Path, row.Line), Message: fmt.Sprintf(format, args...)}
}

// mostProblems keeps a file that is wrong throughout from burying the first cause.
const mostProblems = 5

func (r *Readings) checkSequence(rows []Reading) error {
	step := hoursInDay * time.Hour
	if r.Hourly {
		step = time.Hour
	}
	var problems param.Problems
	for i := 1; i < len(rows) && len(problems) < mostProblems; i++ {
		before, row := rows[i-1], rows[i]
		due := before.When.Add(step)
		if isLeapDay(due) {
			due = due.AddDate(0, 0, 1)
		}
		if row.When.Equal(before.When) {
			problems = append(problems, r.problemf(row, "%s is on line %d too; remove or correct one of them", r.name(row.When), before.Line))
		} else if !row.When.Equal(due) {
			problems = append(problems, r.problemf(row, "there is a gap in the weather between %s (line %d) and %s; fill it, or choose years without it",
				r.name(before.When), before.Line, r.name(row.When)))
		}
	}
	return problems.Err()
}

func (r *Readings) checkValues(rows []Reading) error {
	var problems param.Problems
	for i := 0; i < len(rows) && len(problems) < mostProblems; i++ {
		if row := rows[i]; row.Fault != nil {
			problems.Add("", row.Fault)
		} else if err := row.possible(); err != nil {
			problems = append(problems, r.problemf(row, "%v", err))
		}
	}
	return problems.Err()
}

// possible reports a value beyond any ever measured, such as the -999 that marks a missing one.
func (d *Day) possible() error {
	for _, v := range [...]struct {
		name, unit       string
		value, low, high float64
	}{
		{"temperature", "°C", d.Temperature, -90, 60}, {"lowest temperature", "°C", d.Lowest, -90, 60},
		{"highest temperature", "°C", d.Highest, -90, 60}, {"rain", "mm", d.Rain, 0, 1900}, {"wind", "m/s", d.Wind, 0, 90},
		{"radiation", "MJ/m²", d.Radiation, 0, 50}, {"snow depth", "cm", d.Snow, 0, 1200},
	} {
		if v.value < v.low || v.value > v.high {
			return fmt.Errorf("the %s is %.6g %s, which is outside %g to %g; correct the value or its unit", v.name, v.value, v.unit, v.low, v.high)
		}
	}
	if d.Lowest > d.Highest {
		return fmt.Errorf("the lowest temperature, %.6g °C, is above the highest, %.6g °C; correct them", d.Lowest, d.Highest)
	}
	return nil
}
