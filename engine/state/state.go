// Package state walks everything that outlives a tick. One walk serves the digest, the snapshot
// and the restore, so the three cannot disagree about what the state is.
package state

import (
	"errors"
	"io"
	"slices"
	"unsafe"
)

// Part is a piece of state. Walk passes each of its values to the codec, always in one order.
type Part interface{ Walk(c *Codec) }

// Plain is a type without pointers, stored as its bytes in little-endian order.
type Plain interface {
	~bool | ~uint8 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// ErrMismatch reports stored state that belongs to another model.
var ErrMismatch = errors.New("it was taken from a project with other species, behaviors or grids")

// Codec either writes the values it is shown or overwrites them with stored ones.
type Codec struct {
	out    io.Writer
	stored []byte
	err    error
}

// Writer returns a codec that writes to out.
func Writer(out io.Writer) *Codec { return &Codec{out: out} }

// Reader returns a codec that restores from stored.
func Reader(stored []byte) *Codec { return &Codec{stored: stored} }

// Restoring reports whether the codec overwrites values.
func (c *Codec) Restoring() bool { return c.out == nil }

// Close returns the first error of the walk.
func (c *Codec) Close() error {
	if c.err == nil && len(c.stored) > 0 {
		return ErrMismatch
	}
	return c.err
}

// Require fails the walk unless a restored value is as the model needs it.
func (c *Codec) Require(ok bool) {
	if !ok && c.err == nil {
		c.err = ErrMismatch
	}
}

// Label writes a name, or checks that it is the stored one.
func (c *Codec) Label(name string) {
	stored := name
	c.Text(&stored)
	c.Require(stored == name)
}

// Text walks a string.
func (c *Codec) Text(text *string) {
	bytes := []byte(*text)
	Slice(c, &bytes)
	if c.Restoring() {
		*text = string(bytes)
	}
}

// Len walks the length of a collection whose items each take at least one stored byte.
func (c *Codec) Len(n int) int {
	stored := int64(n)
	Value(c, &stored)
	if c.Restoring() {
		c.Require(stored >= 0 && stored <= int64(len(c.stored)))
	}
	if c.err != nil {
		return n
	}
	return int(stored)
}

// Value walks one value.
func Value[T Plain](c *Codec, v *T) { Fixed(c, unsafe.Slice(v, 1)) }

// Slice walks a slice and its length.
func Slice[T Plain](c *Codec, values *[]T) {
	if n := c.Len(len(*values)); n != len(*values) {
		*values = slices.Grow((*values)[:0], n)[:n]
	}
	Fixed(c, *values)
}

// Fixed walks a slice whose length is already known.
func Fixed[T Plain](c *Codec, values []T) {
	if c.err != nil || len(values) == 0 {
		return
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
	if !c.Restoring() {
		_, c.err = c.out.Write(bytes)
		return
	}
	n := copy(bytes, c.stored)
	c.stored = c.stored[n:]
	c.Require(n == len(bytes))
}

// Of makes a Part of a single variable.
func Of[T Plain](v *T) Part { return variable[T]{v} }

type variable[T Plain] struct{ v *T }

func (p variable[T]) Walk(c *Codec) { Value(c, p.v) }
