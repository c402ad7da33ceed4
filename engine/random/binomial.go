package random

import "alma/engine/detmath"

// Binomial returns how many of n trials succeed, each with probability p.
func (s *Stream) Binomial(n, p float64) float64 {
	const fewSuccesses = 100
	switch {
	case p > 0.5:
		return n - s.Binomial(n, 1-p)
	case p <= 0 || n <= 0:
		return 0
	case n*p > fewSuccesses || p < 1e-6: // 1-p would lose the digits of so small a p
		return s.binomial(n, p)
	}
	// Walk up the cumulative distribution. Rounding may leave its end short of the draw.
	count, odds := 0.0, p/(1-p)
	chance := detmath.Exp(n * detmath.Log(1-p))
	for left := s.Float() - chance; left >= 0 && count < n && chance > 0; left -= chance {
		chance *= odds * (n - count) / (count + 1)
		count++
	}
	return count
}
