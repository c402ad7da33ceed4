package dispersal

import (
	"math"
	"math/bits"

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
)

// ringShares returns the share of seeds that falls in each ring 1 m wide, out to the longer side of
// the plot. It is nil for a kernel that is negligible everywhere.
func (k *Kernel) ringShares(species int, plot space.Plot) []float64 {
	shares, total := make([]float64, int(max(1, min(max(plot.Width, plot.Height), farthest)))), 0.0
	for i := range shares {
		middle := float64(i) + 0.5
		if shares[i] = 2 * math.Pi * middle * k.density(species, middle); shares[i] >= negligible {
			total += shares[i]
		}
	}
	if total == 0 {
		return nil
	}
	left := 1.0
	for i, weight := range shares {
		shares[i] = min(weight/total, left)
		if left -= shares[i]; left < 1e-9 {
			return shares[:i+1]
		}
	}
	return shares
}

// rings draws distances in constant time by the alias method (Walker 1977): a draw picks one of
// equally likely slots, and each slot is shared by two rings.
type rings struct {
	slots []slot
	// shift leaves of a draw the bits that number a slot.
	shift uint8
}

type slot struct {
	// own is the slot's share, of shareOne, that belongs to the ring with its number.
	own   uint32
	other uint32
}

// A draw's 64 bits are, from the top: up to 10 for the slot, then these.
const (
	shareBits, withinBits, bearingBits = 26, 16, 12

	shareOne = 1 << shareBits
)

func newRings(shares []float64) *rings {
	slotBits := max(1, bits.Len(uint(len(shares)-1)))
	r := &rings{slots: make([]slot, 1<<slotBits), shift: uint8(64 - slotBits)}
	load := make([]float64, len(r.slots))
	var light, heavy []uint32
	for i := range uint32(len(load)) {
		if int(i) < len(shares) {
			load[i] = shares[i] * float64(len(load))
		}
		if r.slots[i] = (slot{shareOne, i}); load[i] < 1 {
			light = append(light, i)
		} else {
			heavy = append(heavy, i)
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		taker, giver := light[0], heavy[0]
		r.slots[taker], light = slot{uint32(load[taker] * shareOne), giver}, light[1:]
		if load[giver] -= 1 - load[taker]; load[giver] < 1 {
			light, heavy = append(light, giver), heavy[1:]
		}
	}
	return r
}

// distance turns a draw into a distance, in units of 2^-withinBits m. It leaves the bearing's bits unused.
func (r *rings) distance(draw uint64) int64 {
	ring := uint32(draw >> (r.shift & 63))
	s := r.slots[ring]
	if uint32(draw>>(withinBits+bearingBits))%shareOne >= s.own {
		ring = s.other
	}
	return int64(ring)<<withinBits | int64(uint16(draw>>bearingBits))
}
