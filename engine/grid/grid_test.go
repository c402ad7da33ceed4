package grid_test

import (
	"slices"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/grid"
	"alma/engine/space"
)

var plot = space.Plot{Width: 50, Height: 30, Torus: true}

func soil(t *testing.T) *grid.Grid {
	spec := grid.Spec{
		Name: "soil", CellWidth: 20, CellHeight: 10,
		Members: []grid.MemberSpec{
			{Name: "depth", Type: grid.Float, Value: "1"}, {Name: "stones", Type: grid.Int},
			{Name: "rock", Type: grid.String, Value: "granite"}, {Name: "wet", Type: grid.Bool},
		},
		Cells: []grid.CellSpec{{X: 2, Y: 0, Member: "depth", Value: "4"}, {X: 1, Y: 2, Member: "wet", Value: "true"}},
	}
	g, err := spec.Build(plot)
	enginetest.Must(t, err)
	return g
}

func member[T grid.Value](t *testing.T, g *grid.Grid, name string) grid.Member[T] {
	m, err := grid.Register[T](g, name)
	enginetest.Must(t, err)
	return m
}

func TestRegisteringKeepsInitialValues(t *testing.T) {
	g := soil(t)
	depth, wet := member[float32](t, g, "depth"), member[bool](t, g, "wet")
	if depth.At(45, 5) != 4 || depth.At(39, 5) != 1 || !wet.At(25, 29) || wet.At(25, 19) {
		t.Errorf("depth %v and wet %v are not as the project gave them", depth.V, wet.V)
	}
	if member[string](t, g, "rock").At(0, 0) != "granite" || member[int32](t, g, "stones").At(0, 0) != 0 {
		t.Error("rock or stones is not as the project gave it")
	}
	_, err := grid.Register[int32](g, "depth")
	enginetest.Mentions(t, err, "soil", "depth", "change its type")
}

func TestAverageWeighsPartialCellsAcrossTheEdge(t *testing.T) {
	depth := member[float32](t, soil(t), "depth")
	// The circle holds the centres of a whole cell of 1 and, over the edge, a half cell of 4.
	enginetest.Near(t, "the average", grid.Average(depth, 2, 5, 9), (2*1+4)/3.0, 1e-12)
	enginetest.Near(t, "the average in a circle with no centre", grid.Average(depth, 41, 1, 0.5), 4, 0)
}

func TestPackagesStayWithTheirCells(t *testing.T) {
	packages := &soil(t).Packages
	for _, cell := range []int{4, 7, 4, 4} {
		packages.Add(cell)
	}
	if got := slices.Collect(packages.In(4)); !slices.Equal(got, []int{3, 2, 0}) {
		t.Errorf("cell 4 has rows %v", got)
	}
	packages.Remove(func(row int) bool { return row == 2 })
	if four, seven := slices.Collect(packages.In(4)), slices.Collect(packages.In(7)); !slices.Equal(four, []int{2, 0}) || !slices.Equal(seven, []int{1}) {
		t.Errorf("after a removal, cell 4 has rows %v and cell 7 has %v", four, seven)
	}
}

func TestBadSpecsNameTheirFault(t *testing.T) {
	depth := []grid.MemberSpec{{Name: "depth"}}
	for phrase, spec := range map[string]grid.Spec{
		"larger cells":  {CellWidth: 1e-4, CellHeight: 1e-4},
		"listed twice":  {CellWidth: 8, CellHeight: 8, Members: slices.Concat(depth, depth)},
		"off the grid":  {CellWidth: 8, CellHeight: 8, Members: depth, Cells: []grid.CellSpec{{X: 7, Member: "depth", Value: "1"}}},
		"has no member": {CellWidth: 8, CellHeight: 8, Cells: []grid.CellSpec{{Member: "depth"}}},
		"deep":          {CellWidth: 8, CellHeight: 8, Members: []grid.MemberSpec{{Name: "depth", Value: "deep"}}},
	} {
		_, err := spec.Build(plot)
		enginetest.Mentions(t, err, phrase)
	}
}
