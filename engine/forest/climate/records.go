package climate

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/param"
)

// RecordsKind takes the climate from monthly weather.
var RecordsKind = &engine.Kind{
	Name: "climate-records", Title: "Monthly climate records", Family: Family, New: engine.Make[Records],
	Doc: "Each step takes its climate from the twelve months of its first year. A month's potential evapotranspiration is " +
		"0.013 × T / (T + 15) × (radiation + 50) above 0 °C. Seasonal precipitation is the soil's storage plus, for each month, " +
		"the lesser of that and the precipitation. The water deficit is the part of it that neither rain nor soil supplies. " +
		"An empty table leaves its part of the climate as it is.",
	Source: "SORTIE-ND user manual", Needs: Needs,
	Checked: "Through the growth that each of its values drives, tree by tree, for both kinds of year and several lengths of mean.",
	Differences: []string{"With years from October and no long-term mean, the first year's autumn comes from year -1, or from year 1 if there is none. " +
		"SORTIE-ND takes it as dry and at 0 °C."},
	Sortie: []engine.SortieName{{Name: "ClimateImporter"}},
}

// Records is a series of monthly weather.
type Records struct {
	Storage      float64 `doc:"Most water that plants can draw from the top metre of soil" unit:"mm" min:"0" default:"100" sortie:"sc_ciAWS"`
	CalendarYear bool    `doc:"Temperature and precipitation are those of January to December. Otherwise October to December come from the step before" default:"true" sortie:"sc_ciCalendarMean?"`
	LongTerm     int     `doc:"The long-term mean is over this many steps, ending with the present one; 0 leaves it alone" label:"Length of the long-term mean" min:"0" max:"10000" default:"0" sortie:"sc_ciLTM?"`
	Radiation    Radiation
	Weather      []Month      `doc:"The months of the first year of each step, and of the steps before the run that the means reach"`
	Nitrogen     []Deposition `doc:"Nitrogen deposition in the first year of each step"`

	climate *Climate
	// years and deposited are by step, where the run's first is 0.
	years     map[int]Year
	deposited map[int]float64
}

// Month is the weather of one month.
type Month struct {
	Year          int       `doc:"The run starts with year 1, and the year before is -1" default:"1"`
	Month         MonthName `doc:"The month"`
	Temperature   float64   `doc:"Mean temperature" unit:"°C" min:"-100" max:"100" default:"0"`
	Precipitation float64   `doc:"Total precipitation" unit:"mm" min:"0" default:"0"`
}

// MonthName counts months from January, which is 0.
type MonthName uint8

// Choices implements param.Chooser.
func (MonthName) Choices() []string {
	return []string{"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"}
}

// Deposition is the nitrogen of one year.
type Deposition struct {
	Year       int     `doc:"The run starts with year 1" min:"1" default:"1"`
	Deposition float64 `doc:"In the unit to which the nitrogen effect was fitted" min:"0" default:"0"`
}

// FirstYear returns the year in which a step begins. The run's first step is 0, and there is no year 0.
func FirstYear(step int, length clock.Span) int {
	year := step * int(length/clock.Year)
	if step >= 0 {
		year++
	}
	return year
}

// Setup implements engine.Part.
func (b *Records) Setup(s *engine.Setup) error {
	var length clock.Span
	b.climate, length = attach(s)
	steps := max(1, int(s.Project.Run.Length/length))
	s.Note(b.readNitrogen(steps, length))
	if len(b.Weather) == 0 {
		return nil
	}
	if err := b.readWeather(steps, length); err != nil {
		return err
	}
	b.setWeather(0) // so that, for the behaviors below, the step before the first is like the first
	return nil
}

func (b *Records) readNitrogen(steps int, length clock.Span) error {
	byYear := map[int]float64{}
	for i, row := range b.Nitrogen {
		if _, twice := byYear[row.Year]; twice {
			return param.Problemf(param.RowKey("nitrogen", i, "year"), "year %d is listed twice; remove one", row.Year)
		}
		byYear[row.Year] = row.Deposition
	}
	b.deposited = map[int]float64{}
	for step := 0; step < steps && len(byYear) > 0; step++ {
		amount, ok := byYear[FirstYear(step, length)]
		if b.deposited[step] = amount; !ok {
			return param.Problemf("nitrogen", "there is no row for year %d; add it or shorten the run", FirstYear(step, length))
		}
	}
	return nil
}

// calendar holds the rows of Weather by year.
type calendar map[int]*[months]*Month

func (b *Records) calendar() (calendar, error) {
	years := calendar{}
	for i := range b.Weather {
		row := &b.Weather[i]
		if row.Year == 0 {
			return nil, param.Problemf(param.RowKey("weather", i, "year"), "there is no year 0; the year before 1 is -1")
		}
		if years[row.Year] == nil {
			years[row.Year] = new([months]*Month)
		}
		if years[row.Year][row.Month] != nil {
			return nil, param.Problemf(param.RowKey("weather", i, "month"), "%s of year %d is listed twice; remove one", row.Month.Choices()[row.Month], row.Year)
		}
		years[row.Year][row.Month] = row
	}
	return years, nil
}

// from returns a year that is complete from a month on.
func (c calendar) from(year int, first MonthName) (*[months]*Month, error) {
	for month := first; month < months; month++ {
		if c[year] == nil || c[year][month] == nil {
			return nil, param.Problemf("weather", "there is no row for %s of year %d; add it, or shorten the run or the long-term mean", month.Choices()[month], year)
		}
	}
	return c[year], nil
}

func (b *Records) readWeather(steps int, length clock.Span) error {
	const october = 9
	years, err := b.calendar()
	if err != nil {
		return err
	}
	b.years = map[int]Year{}
	for step := min(0, 1-b.LongTerm); step < steps; step++ {
		year, err := years.from(FirstYear(step, length), 0)
		if err != nil {
			return err
		}
		counted := *year
		if before := FirstYear(step-1, length); !b.CalendarYear && (years[before] != nil || b.LongTerm > 0) {
			last, err := years.from(before, october)
			if err != nil {
				return err
			}
			copy(counted[october:], last[october:])
		}
		var sum Year
		for _, month := range counted {
			sum.Temperature += month.Temperature / months
			sum.Precipitation += month.Precipitation
		}
		sum.SeasonalPrecipitation, sum.WaterDeficit = waterBalance(year, b.Radiation.byMonth(), b.Storage)
		b.years[step] = sum
	}
	return nil
}

func (b *Records) setWeather(step int) {
	now := &b.climate.now
	if now.Year = b.years[step]; b.LongTerm > 0 {
		now.LongTerm = Year{}
	}
	for back := range b.LongTerm {
		year := b.years[step-back]
		for i, value := range year.values() {
			*now.LongTerm.values()[i] += *value / float64(b.LongTerm)
		}
	}
}

// Run implements engine.Behavior.
func (b *Records) Run(t *engine.Tick) error {
	step := int(t.Count - 1)
	if len(b.Weather) > 0 {
		b.setWeather(step)
	}
	if len(b.Nitrogen) > 0 {
		b.climate.now.NitrogenDeposition = b.deposited[step]
	}
	return nil
}
