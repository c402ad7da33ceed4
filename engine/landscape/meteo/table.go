package meteo

import (
	"fmt"
	"slices"
	"strings"

	"alma/engine/formats/sheet"
	"alma/engine/param"
)

// Table is a user's table of daily or hourly weather.
type Table struct {
	File    param.File `doc:"A table with a row for each day or hour" files:".csv .tsv .txt"`
	Columns Columns
	Units   Units
}

// Columns gives the titles that are not among the usual ones.
type Columns struct {
	Date        string `doc:"Title of the column with the date; empty for a usual one" optional:"true"`
	Temperature string `doc:"Title of the mean temperature; none for the mean of the lowest and highest" optional:"true"`
	Lowest      string `doc:"Title of the lowest temperature; none to derive it" optional:"true"`
	Highest     string `doc:"Title of the highest temperature; none to derive it" optional:"true"`
	Rain        string `doc:"Title of the precipitation" optional:"true"`
	Wind        string `doc:"Title of the mean wind speed; none for calm throughout" optional:"true"`
	Radiation   string `doc:"Title of the global radiation; none to derive it" optional:"true"`
	Snow        string `doc:"Title of the snow depth; none to derive it" optional:"true"`
}

// Units gives the units that the titles do not.
type Units struct {
	Temperature TemperatureUnit `doc:"From the file: as the title says, or else °C"`
	Rain        RainUnit        `doc:"From the file: as the title says, or else mm"`
	Wind        WindUnit        `doc:"From the file: as the title says, or else m/s"`
	Radiation   RadiationUnit   `doc:"From the file: as the title says, or else by the size of the numbers"`
	Snow        SnowUnit        `doc:"From the file: as the title says, or else cm"`
}

func (w Table) columns() []*column {
	c, u := w.Columns, w.Units
	return []*column{
		{quantity: temperature, title: c.Temperature, chosenUnit: uint8(u.Temperature)},
		{quantity: lowest, title: c.Lowest, chosenUnit: uint8(u.Temperature)},
		{quantity: highest, title: c.Highest, chosenUnit: uint8(u.Temperature)},
		{quantity: rain, title: c.Rain, chosenUnit: uint8(u.Rain)},
		{quantity: wind, title: c.Wind, chosenUnit: uint8(u.Wind)},
		{quantity: radiation, title: c.Radiation, chosenUnit: uint8(u.Radiation)},
		{quantity: snow, title: c.Snow, chosenUnit: uint8(u.Snow)},
	}
}

// headerTitles lists what marks the header. Each title stands alone, so that a table may have several of a kind.
func (w Table) headerTitles() []sheet.Titles {
	known := []sheet.Titles{yearTitles, monthTitles, dayTitles, dayOfYearTitles, hourTitles, timeTitles}
	if w.Columns.Date == "" {
		known = slices.Insert(known, 0, dateTitles)
	}
	for _, c := range append(w.columns(), &column{quantity: temperature, title: w.Columns.Date}) {
		if c.title == "" {
			known = append(known, c.titles[:1])
		} else if !strings.EqualFold(c.title, noColumn) {
			known = append(known, sheet.Titles{c.title})
		}
	}
	return known
}

// Read reads the table.
func (w Table) Read() (*Readings, error) {
	t, err := sheet.Read(string(w.File), w.headerTitles()...)
	if err != nil {
		return nil, err
	}
	dates, err := newDater(t, w.Columns.Date)
	if err != nil {
		return nil, err
	}
	moments, hourly, err := dates.moments()
	if err != nil {
		return nil, err
	}
	columns, err := w.findColumns(t, hourly)
	if err != nil {
		return nil, err
	}
	readings := &Readings{Path: string(w.File), Input: t.Input, Hourly: hourly, Rows: make([]Reading, len(t.Rows))}
	readings.Notes = unused(dates, columns)
	for i, row := range t.Rows {
		r := &readings.Rows[i]
		r.Day, r.When, r.Line = Unmeasured(), moments[i], row.Line
		for _, c := range columns {
			v, err := row.Real(c.place)
			if *c.in(&r.Day) = c.unit.convert(v, hourly); err != nil {
				r.Fault = err
			}
		}
		if columns[0].quantity != temperature {
			r.Temperature = (r.Lowest + r.Highest) / 2
		}
	}
	return readings, nil
}

// unused returns a note on the columns that give neither the time nor a quantity.
func unused(d *dater, columns []*column) []string {
	used := append(slices.Clone(d.date), d.hour)
	for _, c := range columns {
		used = append(used, c.place)
	}
	var others []string
	for i, title := range d.Header.Cells {
		if title != "" && !slices.Contains(used, i) {
			others = append(others, title)
		}
	}
	if others == nil {
		return nil
	}
	return []string{fmt.Sprintf("These columns of %s are not used: %s. To use one, name it in weather.table.columns.", d.Input.Name, strings.Join(others, ", "))}
}

// findColumns returns those that the table has, in the order of Columns.
func (w Table) findColumns(t *sheet.Table, hourly bool) ([]*column, error) {
	var (
		found    []*column
		problems param.Problems
	)
	for _, c := range w.columns() {
		if problems.Add("", c.find(t, hourly)); c.place != sheet.Absent {
			found = append(found, c)
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	has := func(q *quantity) bool {
		return slices.ContainsFunc(found, func(c *column) bool { return c.quantity == q })
	}
	need := func(met bool, q *quantity, otherwise string) {
		if !met {
			problems.Add("", t.Header.Problemf("no column gives the %s; name it in weather.table.columns.%[1]s%s", q.key, otherwise))
		}
	}
	need(has(temperature) || has(lowest) && has(highest), temperature, "")
	need(has(rain), rain, "")
	need(has(wind) || strings.EqualFold(w.Columns.Wind, noColumn), wind, ", or write none there to take every day as calm")
	return found, problems.Err()
}
