package meteo

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"alma/engine/formats/sheet"
	"alma/engine/param"
)

var (
	dateTitles      = sheet.Titles{"date", "datetime", "timestamp", "datum", "dato", "yyyymmdd", "valid time"}
	yearTitles      = sheet.Titles{"year", "yr", "yyyy"}
	monthTitles     = sheet.Titles{"month", "mo", "mon"}
	dayTitles       = sheet.Titles{"day", "dy", "day of month"}
	dayOfYearTitles = sheet.Titles{"doy", "day of year", "yday", "julian day"}
	hourTitles      = sheet.Titles{"hour", "hr", "hh"}
	timeTitles      = sheet.Titles{"time"}
)

// stamp is a row's date, with its parts in the order in which they were written.
type stamp struct {
	parts [3]int
	// named is the place of a month that was written as a word, or -1.
	named int
	hour  int
}

// order gives the places of the year, the month and the day in a stamp.
type order [3]int

var orders = []order{{0, 1, 2}, {2, 1, 0}, {2, 0, 1}}

// dater finds the dates of a table.
type dater struct {
	*sheet.Table
	// date holds one column with the whole date, or else those of the year, month and day, or of
	// the year and the day of the year.
	date []int
	hour int
}

func newDater(t *sheet.Table, named string) (*dater, error) {
	year, month, day := t.Column(yearTitles), t.Column(monthTitles), t.Column(dayTitles)
	choices := [][]int{
		{year, month, day}, {t.Column(dateTitles)}, {year, t.Column(dayOfYearTitles)}, {year, day}, {day}, {t.Column(timeTitles)},
	}
	if named != "" {
		choices = [][]int{{t.Column(sheet.Titles{named})}}
	}
	for _, date := range choices {
		if slices.Contains(date, sheet.Absent) {
			continue
		}
		d := &dater{t, date, t.Column(hourTitles)}
		if clock := t.Column(timeTitles); d.hour == sheet.Absent && clock != date[0] {
			d.hour = clock
		}
		return d, nil
	}
	return nil, t.Header.Problemf("no column gives the date; have the titles date, or year, month and day, or name the column in weather.table.columns.date")
}

// moments returns the time of each row, without the hour unless the table is hourly.
func (d *dater) moments() (moments []time.Time, hourly bool, err error) {
	stamps, days := make([]stamp, len(d.Rows)), map[[3]int]bool{}
	for i, row := range d.Rows {
		if stamps[i], err = d.stamp(row); err != nil {
			return nil, false, err
		}
		days[stamps[i].parts] = true
	}
	hourly = len(stamps) > 3*len(days)
	// Hours from 1 to 24 are named by their ends.
	byEnds := slices.ContainsFunc(stamps, func(s stamp) bool { return s.hour == hoursInDay })
	for i := range stamps {
		if !hourly {
			stamps[i].hour = 0
		} else if byEnds {
			stamps[i].hour--
		}
	}
	best := likeliest(stamps)
	for i, s := range stamps {
		when, err := s.moment(best)
		if err != nil {
			return nil, false, d.Rows[i].Problemf("%v", err)
		}
		moments = append(moments, when)
	}
	return moments, hourly, nil
}

// likeliest returns the order that gives the fewest impossible dates, and then the shortest
// record. A whole year of days leaves no doubt.
func likeliest(stamps []stamp) (best order) {
	fewest, shortest := len(stamps)+1, int64(0)
	for _, o := range orders {
		var seconds []int64
		for _, s := range stamps {
			if when, err := s.moment(o); err == nil && (s.named < 0 || s.named == o[1]) {
				seconds = append(seconds, when.Unix())
			}
		}
		impossible, span := len(stamps)-len(seconds), int64(0)
		if len(seconds) > 0 {
			span = slices.Max(seconds) - slices.Min(seconds)
		}
		if impossible < fewest || impossible == fewest && span < shortest {
			best, fewest, shortest = o, impossible, span
		}
	}
	return best
}

func (s stamp) moment(o order) (time.Time, error) {
	const century, pivot = 100, 50
	year := s.parts[o[0]]
	if year < century {
		year = 1900 + pivot + (year+century-pivot)%century
	}
	return Moment(year, s.parts[o[1]], s.parts[o[2]], s.hour)
}

func (d *dater) stamp(row sheet.Row) (stamp, error) {
	var cells []string
	for _, column := range d.date {
		cell := row.Text(column)
		if n, err := param.ParseWhole(cell); err == nil {
			cell = strconv.FormatInt(n, 10) // from 1990.0
		}
		cells = append(cells, cell)
	}
	text := strings.Join(cells, " ")
	s, ok := parseStamp(text, len(d.date) == 2)
	if !ok {
		return s, row.Problemf("%.40q is not a date; write one such as 1990-03-25, or remove the line", text)
	}
	if d.hour != sheet.Absent {
		if s.hour, ok = parseHour(row.Text(d.hour)); !ok {
			return s, row.Problemf("%.40q is not an hour; write one such as 13 or 13:00", row.Text(d.hour))
		}
	}
	return s, nil
}

var (
	timeOfDay = regexp.MustCompile(`(?:^|[t ,])(\d\d?):\d\d(?::[\d.]+)? *([ap]m)? *(?:z|utc|gmt|[-+][\d:]+)?$`)
	datePart  = regexp.MustCompile(`(\d+)(?:st|nd|rd|th)?|\pL+`)
)

// parseHour reads 13, 1300, 13:00 or 1:00 PM.
func parseHour(text string) (hour int, ok bool) {
	if n, err := param.ParseWhole(text); err == nil {
		if n >= 100 {
			n /= 100
		}
		return int(n), true
	}
	parts := timeOfDay.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return 0, false
	}
	hour, _ = strconv.Atoi(parts[1])
	switch parts[2] {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	return hour, true
}

func parseStamp(text string, byDayOfYear bool) (s stamp, ok bool) {
	text = strings.ToLower(text)
	if strings.Contains(text, ":") {
		s.hour, _ = parseHour(text)
		text = timeOfDay.ReplaceAllString(text, "")
	}
	var numbers []int
	s.named = -1
	for _, part := range datePart.FindAllStringSubmatch(text, -1) {
		n, err := strconv.Atoi(part[1])
		if err != nil {
			if n = monthNamed(part[0]); n == 0 {
				continue // such as a day of the week
			}
			s.named = len(numbers)
		}
		numbers = append(numbers, n)
	}
	switch {
	case len(numbers) == 3:
		s.parts = [3]int(numbers)
	case len(numbers) == 2 && byDayOfYear:
		s.set(time.Date(numbers[0], time.January, numbers[1], 0, 0, 0, 0, time.UTC))
		return s, s.parts[0] == numbers[0]
	case len(numbers) == 1:
		return s.ofNumber(numbers[0])
	}
	return s, len(numbers) == 3
}

func (s *stamp) set(date time.Time) { s.parts = [3]int{date.Year(), int(date.Month()), date.Day()} }

// ofNumber reads 1990032513, 19900325, or the 32957 that a spreadsheet keeps for that day.
func (s stamp) ofNumber(n int) (stamp, bool) {
	if n >= 1e9 && n < 1e10 {
		n, s.hour = n/100, n%100
	}
	switch {
	case n >= 1e7 && n < 1e8:
		s.parts = [3]int{n / 1e4, n / 100 % 100, n % 100}
	case n >= 1e4 && n < 1e5:
		s.set(time.Date(1899, time.December, 30+n, 0, 0, 0, 0, time.UTC))
	default:
		return s, false
	}
	return s, true
}

// monthNamed returns 0 for a word that does not begin the name of a month.
func monthNamed(word string) int {
	for month := time.January; month <= time.December && len(word) >= 3; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), word) {
			return int(month)
		}
	}
	return 0
}
