package meteo

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"alma/engine/formats/sheet"
	"alma/engine/param"
)

// noColumn is what a user writes for a quantity that the table does not give.
const noColumn = "none"

// quantity is something that a column may hold.
type quantity struct {
	// key and unitKey are its names in Columns and Units.
	key, unitKey string
	titles       sheet.Titles
	units        []unit
	in           func(d *Day) *float64
}

func temperatureTitles(own sheet.Titles, kinds ...string) sheet.Titles {
	for _, kind := range kinds {
		for _, word := range []string{"temperature", "temp", "t", "air temperature", "air temp", "temperature 2m", "t2m", "tas"} {
			own = append(own, word+" "+kind, kind+" "+word)
		}
	}
	return own
}

var (
	temperature = &quantity{
		"temperature", "temperature", temperatureTitles(sheet.Titles{"temperature", "tm", "tair"}, "", "mean", "avg", "ave", "average"),
		temperatureUnits, func(d *Day) *float64 { return &d.Temperature },
	}
	lowest = &quantity{
		"lowest", "temperature", temperatureTitles(sheet.Titles{"tmin", "tn", "lowest"}, "min", "minimum", "lowest"),
		temperatureUnits, func(d *Day) *float64 { return &d.Lowest },
	}
	highest = &quantity{
		"highest", "temperature", temperatureTitles(sheet.Titles{"tmax", "tx", "highest"}, "max", "maximum", "highest"),
		temperatureUnits, func(d *Day) *float64 { return &d.Highest },
	}
	rain = &quantity{"rain", "rain", sheet.Titles{
		"rain", "rainfall", "precipitation", "precip", "prec", "prcp", "ppt", "rr", "rain sum", "precipitation sum", "total precipitation", "prectotcorr",
	}, rainUnits, func(d *Day) *float64 { return &d.Rain }}
	wind = &quantity{"wind", "wind", sheet.Titles{
		"wind", "wind speed", "ws", "ws2m", "ws10m", "mean wind", "mean wind speed", "wind speed avg", "wind speed mean", "wind speed 10m", "wind speed 10m mean",
	}, windUnits, func(d *Day) *float64 { return &d.Wind }}
	radiation = &quantity{"radiation", "radiation", sheet.Titles{
		"radiation", "rad", "srad", "globrad", "ghi", "irradiance", "solar radiation", "global radiation", "shortwave radiation",
		"shortwave radiation sum", "allsky sfc sw dwn",
	}, radiationUnits, func(d *Day) *float64 { return &d.Radiation }}
	snow = &quantity{"snow", "snow", sheet.Titles{"snow depth"}, snowUnits, func(d *Day) *float64 { return &d.Snow }}
)

// column is a quantity in a table.
type column struct {
	*quantity
	// title and chosenUnit are what the user gave, if anything.
	title      string
	chosenUnit uint8

	place int
	unit  unit
}

var notPlain = regexp.MustCompile(`[^\pL\pN]`)

func plain(text string) string { return notPlain.ReplaceAllString(strings.ToLower(text), "") }

func (q *quantity) unitSpelled(text string) int {
	return slices.IndexFunc(q.units, func(u unit) bool { return u.spelling.MatchString(text) })
}

// named reports whether a title is one of the quantity's. Its unit may be in brackets, or follow as in temp_c.
func (q *quantity) named(title string, titles sheet.Titles) (spelling string, found bool) {
	name, bracket := title, ""
	if i := strings.IndexAny(title, "(["); i > 0 {
		name, bracket = title[:i], title[i:]
	}
	name = plain(name)
	for _, known := range titles {
		if rest, ok := strings.CutPrefix(name, plain(known)); ok && (rest == "" || q.unitSpelled(rest) >= 0) {
			return rest + plain(bracket), true
		}
	}
	return "", false
}

// find sets the column's place, which is Absent if the table lacks it, and its unit.
func (c *column) find(t *sheet.Table, hourly bool) (err error) {
	c.place = sheet.Absent
	if strings.EqualFold(c.title, noColumn) {
		return nil
	}
	if c.title != "" {
		if c.place = t.Column(sheet.Titles{c.title}); c.place == sheet.Absent {
			if c.place, err = param.Match("column", c.title, t.Header.Cells); err != nil {
				return t.Header.Problemf("weather.table.columns.%s: %v", c.key, err)
			}
		}
	}
	for i, title := range t.Header.Cells {
		if _, found := c.named(title, c.titles); !found || c.title != "" {
			continue
		}
		if c.place != sheet.Absent {
			return t.Header.Problemf("the columns %q and %q both give the %s; name one in weather.table.columns.%[3]s", t.Title(c.place), title, c.key)
		}
		c.place = i
	}
	if c.place == sheet.Absent {
		return nil
	}
	return c.findUnit(t, hourly)
}

func (c *column) findUnit(t *sheet.Table, hourly bool) error {
	spelling, found := c.named(t.Title(c.place), c.titles)
	if !found {
		spelling = plain(t.Unit(c.place))
	}
	var (
		i          int
		unreadable error
	)
	switch {
	case c.chosenUnit > 0:
		i = int(c.chosenUnit) - 1
	case spelling != "":
		i = c.unitSpelled(spelling)
	case c.quantity == radiation && len(t.Rows) > 0:
		i, unreadable = c.unitBySize(t, hourly)
	}
	if i < 0 && unreadable != nil {
		return unreadable
	}
	if i < 0 {
		return t.Header.Problemf("the unit of %q is not clear; set weather.table.units.%s to one of: %s",
			t.Title(c.place), c.unitKey, strings.Join(unitNames(c.units)[1:], ", "))
	}
	c.unit = c.units[i]
	return nil
}

// unitBySize returns the only unit in which the mean radiation is one that occurs on earth, or -1.
// It passes over cells without a number, and returns the fault of the first.
func (c *column) unitBySize(t *sheet.Table, hourly bool) (found int, unreadable error) {
	const least, most = 7, 24 // MJ/m² a day
	var sum, days float64
	for _, row := range t.Rows {
		v, err := row.Real(c.place)
		if unreadable = cmp.Or(unreadable, err); err == nil && v >= 0 {
			sum, days = sum+v, days+1
		}
	}
	if hourly {
		days /= hoursInDay
	}
	found = -1
	for i, u := range c.units {
		if mean := u.convert(sum/days, hourly); mean >= least && mean <= most {
			if found >= 0 && c.units[found].factor != u.factor {
				return -1, unreadable
			}
			found = i
		}
	}
	return found, unreadable
}
