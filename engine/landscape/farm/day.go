package farm

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Day is a day of the year, from 0 for 1 January. It is written as "15 Apr".
type Day uint16

const commonYear = 2001

// MarshalText implements encoding.TextMarshaler.
func (d Day) MarshalText() ([]byte, error) {
	return time.Date(commonYear, time.January, 1+int(d), 0, 0, 0, 0, time.UTC).AppendFormat(nil, "2 Jan"), nil
}

var (
	dayNumber = regexp.MustCompile(`(\d+)(?:st|nd|rd|th)?`)
	monthName = regexp.MustCompile(`^[ ./-]*([a-z]{3,})[ ./-]*$`)
)

// UnmarshalText reads a day and the name of a month in either order. Two numbers could be either.
func (d *Day) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	numbers := dayNumber.FindAllStringSubmatch(typed, -1)
	name := monthName.FindStringSubmatch(dayNumber.ReplaceAllString(typed, ""))
	for month := time.January; month <= time.December && len(numbers) == 1 && name != nil; month++ {
		day, _ := strconv.Atoi(numbers[0][1])
		date := time.Date(commonYear, month, day, 0, 0, 0, 0, time.UTC)
		if strings.HasPrefix(strings.ToLower(month.String()), name[1]) && date.Day() == day {
			*d = Day(date.YearDay() - 1)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a day of a 365-day year; write the day and the month's name, such as 15 Apr", text)
}
