// Package column stores the members of individuals, grid cells and packages as named columns.
package column

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"alma/engine/memory"
	"alma/engine/param"
	"alma/engine/sched"
	"alma/engine/state"
)

// Column is a member of any type, for code that only shows or stores it.
type Column interface {
	storage
	// Floats copies the values as numbers for a map: false and true are 0 and 1, and texts are
	// numbered in order of appearance.
	Floats() []float32
	// Worded reports whether Text gives words, of which Floats gives the codes.
	Worded() bool
	// Text returns a value as it is written in tables.
	Text(row int) string
	AppendText(text []byte, row int) []byte
	// Parse sets a value from text.
	Parse(row int, text string) error
	// Clear sets a value to zero.
	Clear(row int)
	// IsReal reports whether the values are real numbers, and NotFinite finds the first of some
	// rows that holds NaN or infinity.
	IsReal() bool
	NotFinite(low, high int) (row int, found bool)
}

type storage interface {
	Name() string
	rowBytes() int
	resize(pool sched.Pool, rows int)
	// move copies the given rows, which rise, to those from one on.
	move(to int, rows []int32)
	walk(c *state.Codec)
	// namesakeIn returns the column of this name and type in another set, which gains it if need be.
	namesakeIn(s *Set) storage
	// copyTo writes the given rows to the last rows of a namesake.
	copyTo(namesake storage, rows []int32)
}

// Value lists the types that a column can hold.
type Value interface {
	bool | string | uint8 | uint16 | int32 | uint64 | float32 | float64
}

// Of is a column of one type. Adding or removing rows replaces V.
type Of[T Value] struct {
	V    []T
	name string
	// lent is set while somebody else may be reading the present rows.
	lent bool
}

// Real is a float32 column that models read and write as float64.
type Real struct{ *Of[float32] }

// At returns a value.
func (r Real) At(row int) float64 { return float64(r.V[row]) }

// Set stores a value.
func (r Real) Set(row int, v float64) { r.V[row] = float32(v) }

// Name returns the member's name.
func (c *Of[T]) Name() string { return c.name }

// Lend returns the values, without a copy until rows are removed or restored. It is for a column whose
// rows are written only when they are new.
func (c *Of[T]) Lend() []T {
	c.lent = true
	return slices.Clip(c.V)
}

func (c *Of[T]) reclaim() {
	if c.lent {
		c.V, c.lent = append(memory.Make[T](0, cap(c.V)), c.V...), false
	}
}

// Worded implements Column.
func (c *Of[T]) Worded() bool {
	switch any(c.V).(type) {
	case []bool, []string:
		return true
	}
	return false
}

// Clear implements Column.
func (c *Of[T]) Clear(row int) { clear(c.V[row : row+1]) }

// Floats implements Column.
func (c *Of[T]) Floats() []float32 {
	switch v := any(c.V).(type) {
	case []float32:
		return slices.Clone(v)
	case []float64:
		return floats(v)
	case []uint8:
		return floats(v)
	case []uint16:
		return floats(v)
	case []int32:
		return floats(v)
	case []uint64:
		return floats(v)
	}
	codes := map[T]float32{*new(T): 0}
	coded := make([]float32, len(c.V))
	for row, v := range c.V {
		code, seen := codes[v]
		if !seen {
			code = float32(len(codes))
			codes[v] = code
		}
		coded[row] = code
	}
	return coded
}

func floats[T uint8 | uint16 | int32 | uint64 | float64](values []T) []float32 {
	converted := make([]float32, len(values))
	for i, v := range values {
		converted[i] = float32(v)
	}
	return converted
}

// Text implements Column.
func (c *Of[T]) Text(row int) string { return string(c.AppendText(make([]byte, 0, 32), row)) }

// AppendText implements Column.
func (c *Of[T]) AppendText(text []byte, row int) []byte {
	switch v := any(&c.V[row]).(type) {
	case *float32:
		return strconv.AppendFloat(text, float64(*v), 'g', -1, 32)
	case *float64:
		return append(text, param.FormatReal(*v)...)
	case *bool:
		return strconv.AppendBool(text, *v)
	case *string:
		return append(text, *v...)
	case *uint8:
		return strconv.AppendUint(text, uint64(*v), 10)
	case *uint16:
		return strconv.AppendUint(text, uint64(*v), 10)
	case *int32:
		return strconv.AppendInt(text, int64(*v), 10)
	case *uint64:
		return strconv.AppendUint(text, *v, 10)
	}
	return text
}

// Parse implements Column.
func (c *Of[T]) Parse(row int, text string) (err error) {
	switch v := any(&c.V[row]).(type) {
	case *string:
		*v = text
	case *bool:
		*v, err = param.ParseFlag(text)
	case *float64:
		*v, err = param.ParseReal(text)
	case *float32:
		var wide float64
		if wide, err = param.ParseReal(text); math.Abs(wide) > math.MaxFloat32 {
			return fmt.Errorf("%s is too large", text)
		}
		*v = float32(wide)
	case *uint8:
		err = parseWhole(v, text)
	case *uint16:
		err = parseWhole(v, text)
	case *int32:
		err = parseWhole(v, text)
	case *uint64:
		err = parseWhole(v, text)
	}
	return err
}

func parseWhole[T uint8 | uint16 | int32 | uint64](v *T, text string) error {
	n, err := param.ParseWhole(text)
	if *v = T(n); int64(*v) != n {
		return fmt.Errorf("%s is out of range", text)
	}
	return err
}

func (c *Of[T]) rowBytes() int { return int(unsafe.Sizeof(c.V[0])) }

func (c *Of[T]) resize(_ sched.Pool, rows int) {
	// Spare rows are kept at zero, which makes single births cheap.
	if rows < len(c.V) {
		c.reclaim()
		clear(c.V[rows:])
	}
	c.V = resized(c.V, rows)
}

func resized[T any](values []T, n int) []T {
	if n <= cap(values) {
		return values[:n]
	}
	// New memory is zero already, and costs nothing until it is first written, which threads can share.
	const spare = 16
	grown := memory.Make[T](n, max(n, cap(values)+cap(values)/4+spare))
	copy(grown, values)
	return grown
}

func (c *Of[T]) move(to int, rows []int32) {
	c.reclaim()
	v, moved := c.V, c.V[to:][:len(rows)]
	for i, row := range rows {
		moved[i] = v[row]
	}
}

func (c *Of[T]) namesakeIn(s *Set) storage { return Builtin[T](s, c.name) }

func (c *Of[T]) copyTo(namesake storage, rows []int32) {
	to := namesake.(*Of[T]).V
	to = to[len(to)-len(rows):]
	for i, row := range rows {
		to[i] = c.V[row]
	}
}

func (c *Of[T]) walk(codec *state.Codec) {
	if codec.Restoring() {
		c.reclaim()
	}
	switch v := any(c.V).(type) {
	case []string:
		for i := range v {
			codec.Text(&v[i])
		}
	case []bool:
		state.Fixed(codec, v)
	case []uint8:
		state.Fixed(codec, v)
	case []uint16:
		state.Fixed(codec, v)
	case []int32:
		state.Fixed(codec, v)
	case []uint64:
		state.Fixed(codec, v)
	case []float32:
		state.Fixed(codec, v)
	case []float64:
		state.Fixed(codec, v)
	}
}
