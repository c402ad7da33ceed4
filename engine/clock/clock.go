// Package clock holds model time. A year has 365 days, as in ALMaSS.
package clock

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Span is a length of model time, or a moment counted from the start of a run.
type Span int64

// The units of model time.
const (
	Minute Span = 1
	Hour        = 60 * Minute
	Day         = 24 * Hour
	Year        = 365 * Day

	// Longest is the longest span that a project may state.
	Longest = 1_000_000 * Year
)

var units = []struct {
	name string
	span Span
}{{"year", Year}, {"day", Day}, {"hour", Hour}, {"minute", Minute}}

// Days returns the span in days.
func (s Span) Days() float64 { return float64(s) / float64(Day) }

// Years returns the span in years.
func (s Span) Years() float64 { return float64(s) / float64(Year) }

// String writes the span in the largest unit that divides it, such as "5 years".
func (s Span) String() string {
	unit := units[0]
	for i := 1; s%unit.span != 0; i++ {
		unit = units[i]
	}
	if s == unit.span {
		return "1 " + unit.name
	}
	return fmt.Sprintf("%d %ss", s/unit.span, unit.name)
}

// Date names a moment as precisely as a run with the given step can tell moments apart.
func (s Span) Date(step Span) string {
	if step%Year == 0 {
		return fmt.Sprintf("year %d", s/Year)
	}
	layout := "2 January"
	if step%Day != 0 {
		layout += " 15:04"
	}
	const commonYear = 2001
	day := time.Date(commonYear, time.January, 1, 0, int(s%Year), 0, 0, time.UTC)
	return fmt.Sprintf("year %d · %s", s/Year+1, day.Format(layout))
}

// MarshalText implements encoding.TextMarshaler.
func (s Span) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a number and a unit, such as "10 minutes".
func (s *Span) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.TrimSpace(string(text)))
	number := strings.TrimRightFunc(typed, unicode.IsLetter)
	word := strings.TrimSuffix(typed[len(number):], "s")
	count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	for _, unit := range units {
		if err != nil || word == "" || !strings.HasPrefix(unit.name, word) || word == "m" {
			continue
		}
		minutes := count * float64(unit.span)
		if !(minutes >= 0 && minutes <= float64(Longest)) {
			return fmt.Errorf("%q is out of range; use a time from 0 to %v", text, Longest)
		}
		*s = Span(math.Round(minutes))
		return nil
	}
	return fmt.Errorf("%q is not a length of time; write a number and years, days, hours or minutes, such as \"5 years\"", text)
}
