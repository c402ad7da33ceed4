package dispersal

import (
	"math"

	"alma/engine/detmath"
	"alma/engine/param"
	"alma/engine/space"
)

// Kernel gives the density of seeds at a distance from their parent.
type Kernel struct {
	Shape     param.Each[KernelShape] `doc:"How the density of seeds falls with distance d" sortie:"di_{}Function"`
	Dispersal param.BySpecies         `doc:"Weibull: density ∝ exp(−dispersal × d^theta)" min:"0" default:"0.0004" when:"shape=Weibull" sortie:"di_weibull{}Dispersal"`
	Theta     param.BySpecies         `doc:"Weibull: density ∝ exp(−dispersal × d^theta)" min:"0" default:"3" when:"shape=Weibull" sortie:"di_weibull{}Theta"`
	Peak      param.BySpecies         `doc:"Lognormal: density ∝ exp(−(ln(d/peak)/spread)²/2)" unit:"m" above:"0" default:"5" when:"shape=lognormal" sortie:"di_lognormal{}X0"`
	Spread    param.BySpecies         `doc:"Lognormal: density ∝ exp(−(ln(d/peak)/spread)²/2)" above:"0" default:"1" when:"shape=lognormal" sortie:"di_lognormal{}Xb"`
}

// KernelShape chooses a kernel's equation.
type KernelShape uint8

// The equations, in the order of SORTIE-ND's codes.
const (
	WeibullKernel KernelShape = iota
	LognormalKernel
)

// Choices implements param.Chooser.
func (KernelShape) Choices() []string { return []string{"Weibull", "lognormal"} }

func (k *Kernel) density(species int, distance float64) float64 {
	if k.Shape[species] == WeibullKernel {
		return detmath.Exp(-k.Dispersal[species] * detmath.Pow(distance, k.Theta[species]))
	}
	z := detmath.Log(distance/k.Peak[species]) / k.Spread[species]
	return detmath.Exp(-z * z / 2)
}

const (
	farthest = 1000
	// negligible is the weight under which SORTIE-ND leaves a ring out of a kernel's total.
	negligible = 1e-4
	guideSize  = 256
)

// rings is a kernel tabulated in rings 1 m wide, out to the longer side of the plot.
type rings struct {
	// within[i] is the share of seeds that fall inside ring i.
	within []float64
	// guide[g] is the ring of the share g/guideSize, from which a search starts.
	guide [guideSize]int32
}

// tabulate returns nil for a kernel that is negligible everywhere.
func (k *Kernel) tabulate(species int, plot space.Plot) *rings {
	weights, total := make([]float64, int(min(max(plot.Width, plot.Height), farthest))), 0.0
	for i := range weights {
		middle := float64(i) + 0.5
		if weights[i] = 2 * math.Pi * middle * k.density(species, middle); weights[i] >= negligible {
			total += weights[i]
		}
	}
	if total == 0 {
		return nil
	}
	r := &rings{within: make([]float64, len(weights)+1)}
	for i, weight := range weights {
		r.within[i+1] = min(1, r.within[i]+weight/total)
	}
	r.within[len(weights)] = 1
	for g := 1; g < guideSize; g++ {
		r.guide[g] = r.search(r.guide[g-1], float64(g)/guideSize)
	}
	return r
}

func (r *rings) search(ring int32, share float64) int32 {
	for r.within[ring+1] <= share {
		ring++
	}
	return ring
}

// distance returns how far the given share of seeds, from [0, 1), reaches.
func (r *rings) distance(share float64) float64 {
	ring := r.search(r.guide[int(share*guideSize)], share)
	return float64(ring) + (share-r.within[ring])/(r.within[ring+1]-r.within[ring])
}
