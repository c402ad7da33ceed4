package random_test

import (
	"math"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/random"
)

func TestMomentsOfFirstDraws(t *testing.T) {
	// Models take a draw or two from each of many neighbouring streams, so that is what is tested.
	for _, c := range []struct {
		name           string
		mean, variance float64
		draw           func(s *random.Stream) float64
	}{
		{"uniform", 0.5, 1.0 / 12, (*random.Stream).Float},
		{"normal", 0, 1, (*random.Stream).Normal},
		{"rounding", 2.3, 0.21, func(s *random.Stream) float64 { return s.Round(2.3) }},
		{"gamma below 1", 0.6, 0.6, func(s *random.Stream) float64 { return s.Gamma(0.6) }},
		{"gamma", 7, 7, func(s *random.Stream) float64 { return s.Gamma(7) }},
		{"small Poisson", 1.7, 1.7, func(s *random.Stream) float64 { return s.Poisson(1.7) }},
		{"large Poisson", 900, 900, func(s *random.Stream) float64 { return s.Poisson(900) }},
		{"negative binomial", 6, 18, func(s *random.Stream) float64 { return s.NegativeBinomial(6, 3) }},
		{"eastward part of a direction", 0, 0.5, func(s *random.Stream) float64 { east, _ := s.Direction(); return east }},
		{"northward part of a direction", 0, 0.5, func(s *random.Stream) float64 { _, north := s.Direction(); return north }},
	} {
		const n = 50_000
		key := random.Seed(1).Named(c.name)
		var sum, squares float64
		for id := range uint64(n) {
			s := key.Stream(id)
			deviation := c.draw(&s) - c.mean
			sum, squares = sum+deviation, squares+deviation*deviation
		}
		enginetest.Near(t, c.name+": mean", c.mean+sum/n, c.mean, 4*math.Sqrt(c.variance/n))
		enginetest.Near(t, c.name+": variance", squares/n, c.variance, 0.05*c.variance)
	}
}

func TestShuffleFavoursNoOrder(t *testing.T) {
	const orders, each = 24, 2000
	counts := map[[4]byte]float64{}
	for id := range uint64(orders * each) {
		items, s := [4]byte{0, 1, 2, 3}, random.Seed(1).Stream(id)
		random.Shuffle(&s, items[:])
		counts[items]++
	}
	if len(counts) != orders {
		t.Fatalf("%d orders came up, want %d", len(counts), orders)
	}
	for _, count := range counts {
		enginetest.Near(t, "the count of an order", count, each, 4*math.Sqrt(each))
	}
}

func TestKeysDoNotCommute(t *testing.T) {
	key := random.Seed(0)
	if key.With(1).With(2) == key.With(2).With(1) {
		t.Error("tick 1 of individual 2 draws as tick 2 of individual 1")
	}
}
