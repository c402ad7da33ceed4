package random_test

import (
	"math"
	"testing"

	"alma/engine/random"
)

func TestBinomialHasItsMeanAndVariance(t *testing.T) {
	const draws = 20_000
	for _, c := range []struct{ n, p float64 }{{1, 0.3}, {40, 0.02}, {199, 0.5}, {300, 0.9}, {5000, 0.4}, {3e9, 1e-9}, {7, 0}, {7, 1}, {0, 0.5}} {
		s := random.Seed(1).Stream(0)
		mean, variance := c.n*c.p, c.n*c.p*(1-c.p)
		var sum, squares float64
		for range draws {
			k := s.Binomial(c.n, c.p)
			if k < 0 || k > c.n || k != math.Floor(k) {
				t.Fatalf("%v: drew %v", c, k)
			}
			sum, squares = sum+k, squares+(k-mean)*(k-mean)
		}
		if math.Abs(sum/draws-mean) > 4*math.Sqrt(variance/draws) || math.Abs(squares/draws-variance) > 0.05*variance {
			t.Errorf("%v: mean %v and variance %v, want %v and %v", c, sum/draws, squares/draws, mean, variance)
		}
	}
}
