package vegetation

import (
	"alma/engine"
	"alma/engine/landscape"
)

// TableKind writes vegetation.csv.
var TableKind = &engine.Kind{
	Name: "vegetation-table", Title: "Vegetation table", Family: engine.Output, New: engine.Make[Table], Needs: landscape.Needs,
	Doc: "Writes vegetation.csv: the vegetation and the farm work at one point, a row for each day.",
}

// Table records one point of the land.
type Table struct {
	X float64 `doc:"The point's distance from the west edge" unit:"m" min:"0" default:"100"`
	Y float64 `doc:"The point's distance from the south edge" unit:"m" min:"0" default:"100"`
}

// Setup implements engine.Part.
func (b *Table) Setup(*engine.Setup) error { return nil }

// Run implements engine.Behavior.
func (b *Table) Run(*engine.Tick) error { return nil }
