package widgets

import (
	"slices"
	"strconv"

	"alma/engine"
	"alma/engine/param"
	"alma/engine/pop"
)

// SpeciesSheet has a row for each parameter that is given by species, and a column for each species.
type SpeciesSheet struct {
	Editor Editor
	// Block is asked anew for each layout, because what a behavior applies to can change.
	Block func() param.Block

	block param.Block
	rows  []speciesRow
}

type speciesRow struct {
	field     *param.Field
	neighbour int
}

// Layout implements SheetModel.
func (s *SpeciesSheet) Layout() ([]string, int) {
	s.block, s.rows = s.Block(), s.rows[:0]
	for _, f := range s.block.Fields {
		if f.Shape != param.PerSpecies && f.Shape != param.PerPair || !s.block.Shown(f) {
			continue
		}
		_, neighbours := s.block.Size(f)
		for neighbour := range neighbours {
			s.rows = append(s.rows, speciesRow{f, neighbour})
		}
	}
	return s.block.Species, len(s.rows)
}

// RowTitle implements SheetModel.
func (s *SpeciesSheet) RowTitle(row int) string {
	f := s.rows[row].field
	if f.Shape == param.PerPair {
		return LabelOf(f) + " of " + s.block.Species[s.rows[row].neighbour]
	}
	return withUnit(LabelOf(f), f.Unit)
}

// Value implements SheetModel.
func (s *SpeciesSheet) Value(row, species int) Value {
	return ValueOf(s.Editor, s.block, s.block.Cell(s.rows[row].field, species, s.rows[row].neighbour))
}

// TableSheet shows a parameter that is a table.
type TableSheet struct {
	Editor Editor
	Block  param.Block
	Field  *param.Field
}

// Layout implements SheetModel.
func (t TableSheet) Layout() ([]string, int) {
	titles := make([]string, len(t.Field.Columns))
	for i, column := range t.Field.Columns {
		titles[i] = withUnit(column.Label, column.Unit)
	}
	rows, _ := t.Block.Size(t.Field)
	return titles, rows
}

// RowTitle implements SheetModel.
func (TableSheet) RowTitle(row int) string { return strconv.Itoa(row + 1) }

// Value implements SheetModel.
func (t TableSheet) Value(row, column int) Value {
	return ValueOf(t.Editor, t.Block, t.Block.Cell(t.Field, row, column))
}

// SetRows implements growing.
func (t TableSheet) SetRows(n int) {
	for rows, _ := t.Block.Size(t.Field); rows < n; rows++ {
		t.Block.AddRow(t.Field)
	}
	for rows, _ := t.Block.Size(t.Field); rows > n; rows-- {
		t.Block.RemoveRow(t.Field, rows-1)
	}
}

// ApplySheet has a row for each stage that a behavior can apply to, a column for all species at
// once, and a column for each.
type ApplySheet struct {
	Behavior *engine.Component
	Species  []string
}

func (a ApplySheet) stages() []string {
	return a.Behavior.Kind.Targets.Named(a.Behavior.Kind.Targets.Allowed)
}

// Layout implements SheetModel.
func (a ApplySheet) Layout() ([]string, int) {
	return slices.Concat([]string{"All"}, a.Species), len(a.stages())
}

// RowTitle implements SheetModel.
func (a ApplySheet) RowTitle(row int) string { return Capitalized(a.stages()[row]) + "s" }

// Value implements SheetModel.
func (a ApplySheet) Value(row, column int) Value {
	stage := pop.Only(pop.Stage(slices.Index(a.Behavior.Kind.Targets.Names, a.stages()[row])))
	chosen := a.Behavior.Apply
	if column > 0 {
		chosen = chosen[column-1 : column]
	}
	return Value{
		Toggle: true, Help: "The behavior acts on the ticked species and stages.",
		Get: func() string {
			return strconv.FormatBool(!slices.ContainsFunc(chosen, func(s pop.Stages) bool { return s&stage == 0 }))
		},
		Set: func(text string) error {
			for i := range chosen {
				if chosen[i] &^= stage; text == "true" {
					chosen[i] |= stage
				}
			}
			return nil
		},
	}
}
