package pesticide

import (
	"strconv"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/param"
)

// TableKind writes pesticide.csv.
var TableKind = &engine.Kind{
	Name: "pesticide-table", Title: "Pesticide table", Family: engine.Output, New: engine.Make[Table],
	Doc: "Writes pesticide.csv: for each day, the kg applied so far, present, decayed, and carried off the plot.",
}

const tableName = "pesticide.csv"

var tableTopic = &engine.Topic{Name: tableName}

// Table records the product's mass balance.
type Table struct{ residue *residue }

// Setup implements engine.Part.
func (b *Table) Setup(s *engine.Setup) error {
	s.Every(clock.Day)
	s.Reads(Residue, engine.Anywhere)
	s.Registers(tableTopic, engine.Anywhere)
	b.residue = sharedResidue(s)
	return nil
}

// Run implements engine.Behavior.
func (b *Table) Run(t *engine.Tick) error {
	if t.Sim.Recorder() == nil {
		return nil
	}
	table, err := t.Sim.Recorder().Table(tableName, "step", "time", "applied_kg", "present_kg", "decayed_kg", "left_plot_kg")
	if err != nil {
		return err
	}
	r, row := b.residue, []string{strconv.FormatInt(t.Step, 10), param.FormatReal(t.Now.Days())}
	for _, mg := range [...]float64{r.applied, r.present(), r.decayed, r.lost} {
		row = append(row, param.FormatReal(mg/mgPerKg))
	}
	return table.Write(row)
}
