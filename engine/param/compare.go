package param

import (
	"math"
	"reflect"
	"slices"
)

// Counterpart returns the cell of this block that stands where c does in another of its type.
// Species are matched by name.
func (b Block) Counterpart(c Cell) (Cell, bool) {
	f, i, j := c.owner, c.i, c.j
	if !slices.Contains(b.Fields, f) {
		return Cell{}, false
	}
	if f.Shape == PerSpecies || f.Shape == PerPair {
		i = slices.Index(b.Species, c.species[i])
	}
	if f.Shape == PerPair {
		j = slices.Index(b.Species, c.species[j])
	}
	if rows, _ := b.Size(f); i < 0 || j < 0 || f.Shape != Single && i >= rows {
		return Cell{}, false
	}
	return b.Cell(f, i, j), true
}

// FieldKey returns the key of the parameter that a cell is part of.
func (c Cell) FieldKey() string { return Join(c.path, c.owner.Key) }

// Same reports whether a field holds the same values in another block of this type.
func (b Block) Same(other Block, f *Field) bool { return same(b.of(f), other.of(f)) }

// same is reflect.DeepEqual, but for it two missing numbers are alike.
func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Float64:
		return a.Float() == b.Float() || math.IsNaN(a.Float()) && math.IsNaN(b.Float())
	case reflect.Slice:
		alike := a.Len() == b.Len()
		for i := 0; alike && i < a.Len(); i++ {
			alike = same(a.Index(i), b.Index(i))
		}
		return alike
	case reflect.Struct:
		alike := true
		for i := 0; alike && i < a.NumField(); i++ {
			alike = same(a.Field(i), b.Field(i))
		}
		return alike
	default:
		return a.Equal(b)
	}
}

// DefaultText returns the text that the cell would have after Reset.
func (c Cell) DefaultText() string {
	c.value = reflect.New(c.value.Type()).Elem()
	c.Reset()
	return c.Text()
}

// InShorterTable reports whether the cell's table has fewer rows than it has in another block.
func (b Block) InShorterTable(c Cell, other Block) bool {
	return c.owner.Shape == Table && slices.Contains(other.Fields, c.owner) && b.of(c.owner).Len() < other.of(c.owner).Len()
}
