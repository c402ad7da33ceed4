package analysis

import (
	"math"

	"alma/engine/detmath"
	"alma/engine/forest"
)

// stem is the taper equation of one tree.
type stem struct {
	height, logHeight, xPerQ float64
	// breastArea is the cross-section where X is 1.
	breastArea float64
	// fixed is the part of X's exponent that is the same all along the stem.
	fixed, b1, b3, b5, b6 float64
}

func (k *Taper) stem(s int, dbh, height float64) stem {
	const breastHeight = 1.3
	return stem{
		height: height, logHeight: detmath.Log(height), xPerQ: 1 / (1 - math.Cbrt(breastHeight/height)),
		breastArea: forest.BasalArea(k.A0[s] * detmath.Pow(dbh, k.A1[s]) * detmath.Pow(height, k.A2[s])),
		fixed:      k.B2[s]*detmath.Exp(-dbh/height) + k.B4[s]/dbh,
		b1:         k.B1[s], b3: k.B3[s], b5: k.B5[s], b6: k.B6[s],
	}
}

// three is as many cross-sections as are worked out together. Each is a long chain of
// operations, and a processor overlaps the chains if they advance in step.
type three = [3]float64

// areas returns the cross-sections in m² at heights above the ground.
func (s *stem) areas(at three) (areas three) {
	var q, logX, exponent three
	for i, height := range at {
		z := height / s.height
		q[i] = max(1-math.Cbrt(z), 1e-16)
		exponent[i] = s.fixed + s.b1*z*z*z*z + s.b6*q[i]*s.xPerQ
	}
	for i := range at {
		logX[i] = detmath.Log(q[i] * s.xPerQ)
		exponent[i] += s.b5 * detmath.Exp(q[i]*s.logHeight)
	}
	for i := range at {
		exponent[i] += s.b3 * detmath.Exp(logX[i]/10)
	}
	for i := range at {
		areas[i] = s.breastArea * detmath.Exp(2*exponent[i]*logX[i])
	}
	return areas
}

// volume adds up segments from a height until the tip, or until one ends thinner than an area.
// Each counts with the mean of the cross-sections at its two joints.
func (s *stem) volume(bottom, segment, thinnest float64) float64 {
	joints := math.Ceil((s.height - bottom) / segment) // counted from 0, and not the tip
	at := func(joint float64) float64 { return bottom + joint*segment }
	sum, next, longest := 0.0, 1.0, math.Inf(1)
	for next < joints && longest > 0 {
		// The taper bends sharply at the ground and the tip, so runs are shorter near them.
		count := min(max(math.Floor(min(at(next)/segment, 0.75*(joints-next))), 3), joints-next, longest)
		middle, last := next+(count-1)/2, next+count-1
		reach, weight := summingRule(count)
		a := s.areas(three{at(middle - reach), at(middle), at(middle + reach)})
		if thinnest > 0 && min(a[0], a[1], a[2], s.areas(three{at(last), at(last), at(last)})[0]) < thinnest {
			longest = math.Floor(count / 2)
			continue
		}
		sum, next = sum+weight*(a[0]+a[2])+(count-2*weight)*a[1], last+1
	}
	top := at(next - 1)
	ends := s.areas(three{bottom, top, top})
	volume := segment * (sum + (ends[0]-ends[1])/2)
	if thinnest == 0 {
		volume += (s.height - top) * ends[1] / 2
	}
	return volume
}

// summingRule is Gauss's three-point rule for a sum of evenly spaced values. It returns how many
// spaces from the middle the outer two points lie, and their weight. It is exact for polynomials up
// to the fifth degree, and for any three values or fewer.
func summingRule(count float64) (reach, weight float64) {
	if count == 1 {
		return 0, 0
	}
	squared := (3*count*count - 7) / 20
	return math.Sqrt(squared), count * (count*count - 1) / (24 * squared)
}
