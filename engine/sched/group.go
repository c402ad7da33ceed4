package sched

import (
	"slices"

	"alma/engine/memory"
	"alma/engine/random"
	"alma/engine/space"
)

// MaxClasses is the most classes that Group can sort into.
const MaxClasses = 256

// Classes is the scratch space and the result of Group.
type Classes struct {
	of     []uint8
	counts []int32 // by piece, then class
	starts [MaxClasses + 1]int32
}

// Range returns where the last Group put a class.
func (c *Classes) Range(class int) (low, high int) {
	return int(c.starts[class]), int(c.starts[class+1])
}

// Sized returns a slice of n items with any content, in the old one's memory if that is large enough.
func Sized[T any](old []T, n int) []T {
	if n <= cap(old) {
		return old[:n]
	}
	return memory.Make[T](n, max(n, cap(old)+cap(old)/4))
}

// Group copies items class by class, keeping their order within each. Classify fills in the classes
// of the items from low on.
func Group[T any](pool Pool, c *Classes, to, from []T, classes int, classify func(low int, of []uint8)) error {
	const smallestPiece, mostPieces = 2048, 256
	n := len(from)
	size := max(smallestPiece, n/mostPieces)
	c.of, c.counts = Sized(c.of, n), Sized(c.counts, Pieces(n, size)*classes)
	err := pool.Each(n, size, func(p Piece) error {
		var counts [MaxClasses]int32
		classify(p.Low, c.of[p.Low:p.High])
		for _, class := range c.of[p.Low:p.High] {
			counts[class]++
		}
		copy(c.counts[p.Number*classes:], counts[:classes])
		return nil
	})
	if err != nil {
		return err
	}
	var next int32
	for class := range classes {
		c.starts[class] = next
		for i := class; i < len(c.counts); i += classes {
			c.counts[i], next = next, next+c.counts[i]
		}
	}
	c.starts[classes] = next
	return pool.Each(n, size, func(p Piece) error {
		var next [MaxClasses]int32
		copy(next[:classes], c.counts[p.Number*classes:])
		items := from[p.Low:p.High]
		for i, class := range c.of[p.Low:p.High] {
			to[next[class]] = items[i]
			next[class]++
		}
		return nil
	})
}

// Shuffle puts rows in uniformly random order. It deals them into piles at random and shuffles each
// pile (Rao 1961; Sandelius 1962), which suits both threads and caches. Spare is as long as rows.
func Shuffle(pool Pool, c *Classes, rows, spare []int32, key random.Key) error {
	const drawsInAWord = 8
	err := Group(pool, c, spare, rows, MaxClasses, func(low int, of []uint8) {
		draws := key.With(0).Stream(uint64(low))
		for chunk := range slices.Chunk(of, drawsInAWord) {
			word := draws.Uint64()
			for i := range chunk {
				chunk[i], word = uint8(word), word>>8
			}
		}
	})
	if err != nil {
		return err
	}
	return pool.Each(MaxClasses, 4, func(p Piece) error {
		draws := key.With(1).Stream(uint64(p.Number))
		for pile := p.Low; pile < p.High; pile++ {
			low, high := c.Range(pile)
			copy(rows[low:high], spare[low:high])
			random.Shuffle(&draws, rows[low:high])
		}
		return nil
	})
}

// Indexer builds an index on all threads.
type Indexer struct {
	bands  Classes
	banded []space.Entry
}

// Build gives the result of Index.BuildOn.
func (b *Indexer) Build(pool Pool, ix *space.Index, lattice space.Lattice, entries []space.Entry) error {
	return b.BuildOver(pool, ix, nil, lattice, entries)
}

// BuildOver gives the result of Index.BuildOver.
func (b *Indexer) BuildOver(pool Pool, ix *space.Index, region *space.Region, lattice space.Lattice, entries []space.Entry) error {
	// Below the larger size the whole index stays in one core's cache.
	const worthBanding, worthThreads = 30_000, 8_000
	if len(entries) < worthThreads || len(entries) < worthBanding && pool.threads == 1 {
		ix.BuildOver(region, lattice, entries)
		return nil
	}
	ix.Reset(region, lattice, len(entries))
	cells, shift := ix.Cells(), 0
	for cells>>shift >= MaxClasses {
		shift++
	}
	bands := (cells-1)>>shift + 1
	b.banded = Sized(b.banded, len(entries))
	err := Group(pool, &b.bands, b.banded, entries, bands, func(low int, of []uint8) {
		for i, e := range entries[low : low+len(of)] {
			of[i] = uint8(ix.Kept(lattice.CellAt(float64(e.X), float64(e.Y))) >> shift)
		}
	})
	if err != nil {
		return err
	}
	return pool.Each(bands, 1, func(p Piece) error {
		low, high := b.bands.Range(p.Number)
		ix.Fill(p.Number<<shift, min((p.Number+1)<<shift, cells), b.banded[low:high], low)
		return nil
	})
}
