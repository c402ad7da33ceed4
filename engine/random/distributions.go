package random

import (
	"math"

	"alma/engine/detmath"
)

// The samplers are written here because library ones call math.Exp, whose bits vary by CPU.

// Round rounds x up with a probability equal to its fraction, which keeps its mean.
func (s *Stream) Round(x float64) float64 { return math.Floor(x + s.Float()) }

// inDisc returns a uniform point of the unit disc and its squared distance from the centre.
func (s *Stream) inDisc() (x, y, squared float64) {
	for {
		both := s.Uint64()
		x, y = float64(int32(both))*0x1p-31, float64(int32(both>>32))*0x1p-31
		if squared = x*x + y*y; squared > 0 && squared < 1 {
			return x, y, squared
		}
	}
}

// Direction returns a unit vector that is equally likely to point anywhere.
func (s *Stream) Direction() (east, north float64) {
	x, y, squared := s.inDisc()
	return (x*x - y*y) / squared, 2 * x * y / squared
}

// Normal returns a standard normal draw, by Marsaglia's polar method.
func (s *Stream) Normal() float64 {
	x, _, squared := s.inDisc()
	return x * math.Sqrt(-2*detmath.Log(squared)/squared)
}

// Gamma returns a gamma draw of scale 1 (Marsaglia and Tsang 2000).
func (s *Stream) Gamma(shape float64) float64 {
	if shape < 1 {
		return s.Gamma(shape+1) * detmath.Pow(1-s.Float(), 1/shape)
	}
	d := shape - 1.0/3
	for {
		x := s.Normal()
		v := 1 + x/math.Sqrt(9*d)
		v *= v * v
		if v > 0 && detmath.Log(1-s.Float()) < x*x/2+d*(1-v+detmath.Log(v)) {
			return d * v
		}
	}
}

// Poisson returns a Poisson draw: the number of arrivals of a unit-rate process within mean.
func (s *Stream) Poisson(mean float64) float64 {
	count := 0.0
	// Leap over most arrivals at once; the time of the nth is a gamma draw.
	for mean > 30 {
		n := math.Floor(mean * 0.875)
		arrival := s.Gamma(n)
		if arrival > mean {
			return count + s.binomial(n-1, mean/arrival)
		}
		count, mean = count+n, mean-arrival
	}
	limit := detmath.Exp(-mean)
	for product := s.Float(); product > limit; product *= s.Float() {
		count++
	}
	return count
}

// binomial counts how many of n uniform draws fall below p, splitting them at their median.
func (s *Stream) binomial(n, p float64) float64 {
	count := 0.0
	for n > 16 {
		rank := math.Floor(n/2) + 1
		below := s.Gamma(rank)
		median := below / (below + s.Gamma(n+1-rank))
		if median < p {
			count, n, p = count+rank, n-rank, (p-median)/(1-median)
		} else {
			n, p = rank-1, p/median
		}
	}
	for ; n > 0; n-- {
		if s.Chance(p) {
			count++
		}
	}
	return count
}

// NegativeBinomial returns a count with the given mean and variance mean + mean²/clumping.
func (s *Stream) NegativeBinomial(mean, clumping float64) float64 {
	return s.Poisson(s.Gamma(clumping) * mean / clumping)
}
