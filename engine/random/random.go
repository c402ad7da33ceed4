// Package random gives keyed random streams. A draw depends only on the chain of keys that led
// to it, never on which worker asks or on what was drawn elsewhere.
package random

import (
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Key names a family of streams.
type Key uint64

// The step and mixer are SplitMix64's (Steele, Lea and Flood 2014).
const step = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Seed returns the key from which all of a run's keys derive.
func Seed(seed int64) Key { return Key(mix(uint64(seed) + step)) }

// With derives the key for a number, such as a tick or a cell.
func (k Key) With(n uint64) Key { return Key(mix(uint64(k) ^ mix(n+step))) }

// Named derives the key for a name, such as a behavior's id.
func (k Key) Named(name string) Key { return k.With(xxh3.HashString(name)) }

// Stream returns the draws of one individual or cell.
func (k Key) Stream(id uint64) Stream { return Stream{uint64(k.With(id))} }

// Streams fills in the draws of the individuals in some rows.
//
//go:noinline
func (k Key) Streams(streams []Stream, ids []uint64, rows []int32) {
	streams = streams[:len(rows)]
	for i, row := range rows {
		streams[i] = k.Stream(ids[row])
	}
}

// Stream is a sequence of draws.
type Stream struct{ state uint64 }

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += step
	return mix(s.state)
}

// Float returns a uniform draw from [0, 1).
func (s *Stream) Float() float64 { return float64(int64(s.Uint64()>>11)) * 0x1p-53 }

// Between returns a uniform draw between low and high.
func (s *Stream) Between(low, high float64) float64 { return low + (high-low)*s.Float() }

// Chance reports true with probability p.
func (s *Stream) Chance(p float64) bool { return s.Float() < p }

// Index returns a uniform draw from 0 to n-1.
func (s *Stream) Index(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Shuffle puts the items in uniformly random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Index(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
