package nci

import (
	"math"
	"math/bits"

	"golang.org/x/sys/cpu"
)

type vector[T int32 | float32] [lanes]T

func repeated[T int32 | float32](v T) vector[T] { return vector[T]{v, v, v, v, v, v, v, v} }

// constants holds the numbers of the portable sum in every lane.
type constants struct {
	lane, magnitude, rootHalf   vector[int32]
	one, round, highest, lowest vector[float32]
	log                         [len(logTerms)]vector[float32]
	exp                         [len(expTerms)]vector[float32]
	// packing[mask] lists the lanes that are set in a mask.
	packing [1 << lanes]vector[int32]
}

var sumConstants = func() *constants {
	k := &constants{
		lane: vector[int32]{0, 1, 2, 3, 4, 5, 6, 7}, magnitude: repeated[int32](math.MaxInt32), rootHalf: repeated[int32](rootHalfBits),
		one: repeated[float32](1), round: repeated[float32](roundsToWhole),
		highest: repeated[float32](largestExponent), lowest: repeated[float32](-largestExponent),
	}
	for i, term := range logTerms {
		k.log[i] = repeated(term)
	}
	for i, term := range expTerms {
		k.exp[i] = repeated(term)
	}
	for mask := range k.packing {
		for rest, i := uint(mask), 0; rest != 0; rest, i = rest&(rest-1), i+1 {
			k.packing[mask][i] = int32(bits.TrailingZeros(rest))
		}
	}
	return k
}()

//go:noescape
func pickAVX2(q *query, k *constants, c *crowd) int

func (q *query) pickInRuns(c *crowd) int {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return q.pickPortable(c)
	}
	return pickAVX2(q, sumConstants, c)
}

//go:noescape
func sumAVX2(q *query, k *constants, weights *float32, ofSize, ofSquare float32) float32

func (q *query) sumPowers(weights []float32, ofSize, ofSquare float32) float32 {
	if !cpu.X86.HasAVX2 {
		return q.sumPortable(weights, ofSize, ofSquare)
	}
	return sumAVX2(q, sumConstants, &weights[0], ofSize, ofSquare)
}
