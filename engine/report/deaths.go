package report

import (
	"fmt"
	"slices"
	"strconv"

	"alma/engine"
	"alma/engine/column"
	"alma/engine/forest"
)

// DeathTableKind writes deaths.csv.
var DeathTableKind = &engine.Kind{
	Name: "death-table", Title: "Death table", Family: engine.Output, New: engine.Make[DeathTable],
	Doc: "Writes deaths.csv, a row for each tree that is removed as dead, with its id, its last size and the cause. " +
		"An adult that becomes a snag has a second row, as a snag, when it falls.",
	Needs: forest.Needs,
}

var deathsTopic = &engine.Topic{Name: deathsTable}

// DeathTable records deaths.
type DeathTable struct {
	dead *forest.Dead
}

// Setup implements engine.Part.
func (b *DeathTable) Setup(s *engine.Setup) error {
	b.dead = forest.Attach(s).Dead()
	s.Registers(deathsTopic, engine.Anywhere)
	for _, c := range s.Project.Behaviors[slices.Index(s.Project.Behaviors, s.Project.Behavior(s.ID)):] {
		if c.Kind.Family != engine.Output && len(c.Kind.Needs) > 0 {
			return fmt.Errorf("it would miss deaths after its turn; move it below %s", c.Kind.Title)
		}
	}
	return nil
}

// Start implements engine.Starter.
func (b *DeathTable) Start(t *engine.Tick) error { return b.Run(t) }

// Run implements engine.Behavior.
func (b *DeathTable) Run(t *engine.Tick) error {
	if t.Sim.Recorder() == nil {
		return nil
	}
	table, err := t.Sim.Recorder().Table(deathsTable, "step", "id", "species", "stage", "x", "y", "diam10", "dbh", "height", "cause")
	d, step, causes := b.dead, strconv.FormatInt(t.Step, 10), forest.Alive.Choices()
	site := t.Sim.Project().Site
	for row := 0; row < d.Len() && err == nil; row++ {
		stage := d.Stage.V[row]
		size := func(values column.Real, has bool) string {
			if !has {
				return ""
			}
			return values.Text(row)
		}
		err = table.Write([]string{
			step, d.ID.Text(row), d.SpeciesNames[d.Species.V[row]], d.StageNames[stage],
			onMap(site.Easting, d.X.Text(row)), onMap(site.Northing, d.Y.Text(row)),
			size(d.Diam10, forest.Juveniles.Has(stage)), size(d.DBH, forest.Crowned.Has(stage)), d.Height.Text(row), causes[d.Cause(row)],
		})
	}
	return err
}
