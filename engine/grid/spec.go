package grid

import (
	"fmt"

	"alma/engine/column"
	"alma/engine/param"
	"alma/engine/space"
)

// Spec is a grid as a project gives it. A behavior that asks for the name adopts it.
type Spec struct {
	Name       string       `doc:"The name by which behaviors ask for the grid"`
	CellWidth  float64      `doc:"Side of a cell from west to east" unit:"m" above:"0" default:"8"`
	CellHeight float64      `doc:"Side of a cell from south to north" unit:"m" above:"0" default:"8"`
	Members    []MemberSpec `doc:"Members that the grid starts with; behaviors add the ones they need"`
	Cells      []CellSpec   `doc:"Initial values of single cells"`
}

// MemberSpec declares a member.
type MemberSpec struct {
	Name  string `doc:"The member's name"`
	Type  Type   `doc:"What it holds"`
	Value string `doc:"Initial value of every cell; empty for zero" optional:"true"`
}

// CellSpec gives one cell's initial value.
type CellSpec struct {
	X      int    `doc:"Column, from 0 in the west" min:"0"`
	Y      int    `doc:"Row, from 0 in the south" min:"0"`
	Member string `doc:"The member to set"`
	Value  string `doc:"Its initial value" optional:"true"`
}

// Type is what a member holds.
type Type uint8

// The types of members.
const (
	Float Type = iota
	Int
	String
	Bool
)

// Choices implements param.Chooser.
func (Type) Choices() []string { return []string{"float", "int", "string", "bool"} }

// Build makes the grid. Its problems are placed by keys of the spec.
func (s *Spec) Build(plot space.Plot) (*Grid, error) {
	g, err := New(s.Name, plot, s.CellWidth, s.CellHeight)
	if err != nil {
		return nil, param.Problemf("cell_width", "%v", err)
	}
	for i, m := range s.Members {
		if g.Members.Find(m.Name) != nil {
			return nil, param.Problemf(param.RowKey("members", i, "name"), "%q is listed twice; remove one", m.Name)
		}
		values := m.Type.add(&g.Members, m.Name)
		for cell := 0; m.Value != "" && cell < g.Cells(); cell++ {
			if err := values.Parse(cell, m.Value); err != nil {
				return nil, param.Problemf(param.RowKey("members", i, "value"), "%v", err)
			}
		}
	}
	for i, c := range s.Cells {
		if key, err := c.apply(g); err != nil {
			return nil, param.Problemf(param.RowKey("cells", i, key), "%v", err)
		}
	}
	return g, nil
}

func (c CellSpec) apply(g *Grid) (key string, err error) {
	values := g.Members.Find(c.Member)
	if values == nil {
		return "member", fmt.Errorf("the grid has no member %q; add it to its members", c.Member)
	}
	if c.X >= g.Columns || c.Y >= g.Rows {
		return "x", fmt.Errorf("cell (%d, %d) is off the grid, whose last cell is (%d, %d)", c.X, c.Y, g.Columns-1, g.Rows-1)
	}
	return "value", values.Parse(c.Y*g.Columns+c.X, c.Value)
}

func (t Type) add(set *column.Set, name string) column.Column {
	switch t {
	case Int:
		return column.Builtin[int32](set, name)
	case String:
		return column.Builtin[string](set, name)
	case Bool:
		return column.Builtin[bool](set, name)
	default:
		return column.Builtin[float32](set, name)
	}
}
