package clock_test

import (
	"testing"

	"pgregory.net/rapid"

	"alma/engine/clock"
	"alma/engine/enginetest"
)

func TestSpansAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]clock.Span{
		"5 years": 5 * clock.Year, " 1 Year ": clock.Year, "90d": 90 * clock.Day,
		"0.5 days": 12 * clock.Hour, "10 min": 10 * clock.Minute, "0 years": 0,
	} {
		var got clock.Span
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%q is %v (%v), want %v", text, got, err, want)
		}
	}
	// "3 m" could be months, and a bare number has no unit.
	for _, text := range []string{"", "5", "3 m", "3 months", "-1 day", "1e30 years", "NaN days"} {
		if new(clock.Span).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestSpansReadBackAsWritten(t *testing.T) {
	enginetest.Property(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]clock.Span{clock.Minute, clock.Hour, clock.Day, clock.Year}).Draw(t, "unit")
		want := unit * clock.Span(rapid.IntRange(0, 1_000_000).Draw(t, "count"))
		var got clock.Span
		if err := got.UnmarshalText([]byte(want.String())); err != nil || got != want {
			t.Fatalf("%v reads back as %v (%v)", want, got, err)
		}
	})
}

func TestDatesAreAsPreciseAsTheStep(t *testing.T) {
	moment := 2*clock.Year + 59*clock.Day + 90*clock.Minute
	for step, want := range map[clock.Span]string{
		5 * clock.Year: "year 2", clock.Day: "year 3 · 1 March", 10 * clock.Minute: "year 3 · 1 March 01:30",
	} {
		if got := moment.Date(step); got != want {
			t.Errorf("with steps of %v: %q, want %q", step, got, want)
		}
	}
}
