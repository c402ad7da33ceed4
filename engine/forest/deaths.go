package forest

import (
	"alma/engine/column"
	"alma/engine/pop"
)

// Cause says why a tree died.
type Cause uint8

// The causes, numbered as SORTIE-ND's files number them.
const (
	Alive Cause = iota
	Harvest
	Natural
	Disease
	Fire
	Insects
	Storm
	// Removed takes a tree away without leaving a snag.
	Removed
)

// Choices implements param.Chooser.
func (Cause) Choices() []string {
	return []string{"alive", "harvest", "natural", "disease", "fire", "insects", "storm", "removed"}
}

func (c Cause) leavesSnag() bool { return c != Harvest && c != Removed }

const causeColumn = "cause of death"

// Cause returns the cause with which a tree is marked as dead, or Alive.
func (t *Trees) Cause(row int) Cause { return Cause(t.marks.V[row]) }

// Mark marks a tree as dead. It casts no shade, and behaviors pass it by until it is removed.
func (t *Trees) Mark(row int, cause Cause) {
	t.touch()
	t.marks.V[row] = uint8(cause)
}

// RemoveMarked deletes the marked trees of a scope. Adults become snags if the run makes them.
// The remaining trees get new rows.
func (t *Trees) RemoveMarked(scope pop.Scope) {
	t.fates = t.fates[:0]
	for row, mark := range t.marks.V {
		if Cause(mark) != Alive && t.In(scope, row) {
			t.fates = append(t.fates, int32(row))
		}
	}
	t.bury(t.fates)
}

// Kill is Mark and RemoveMarked at once for the given rows, as in a harvest.
func (t *Trees) Kill(rows []int32, cause Cause) {
	for _, row := range rows {
		t.Mark(int(row), cause)
	}
	t.bury(rows)
}

func (t *Trees) bury(rows []int32) {
	if len(rows) == 0 {
		return
	}
	if t.dead != nil {
		t.dead.AppendRows(&t.Set, rows)
	}
	const buried = 0xff
	marks := t.marks.V
	for _, row := range rows {
		if cause := t.Cause(int(row)); t.MakesSnags && t.Stage.V[row] == Adult && cause.leavesSnag() {
			t.ChangeStage(int(row), Snag)
			marks[row], t.SnagCause.V[row] = uint8(Alive), uint8(cause)
		} else {
			marks[row] = buried
		}
	}
	t.Delete(func(row int) bool { return marks[row] == buried })
}

// Delete takes trees away without their dying. The rest get new rows.
func (t *Trees) Delete(gone func(row int) bool) {
	t.touch()
	t.Remove(gone)
}

// Dead holds the trees that have been removed in this step, with every member as it was at their
// death. Adults that became snags and snags that fell are among them. Harvested saplings and adults
// are this step's stumps.
type Dead struct {
	*pop.Table
	Diam10, DBH, Height column.Real
	causes              *column.Of[uint8]
}

// Cause returns why a tree died.
func (d *Dead) Cause(row int) Cause { return Cause(d.causes.V[row]) }

// Dead returns the step's dead. Call it at setup: they are kept only in a run that asks.
func (t *Trees) Dead() *Dead {
	if t.dead == nil {
		table := pop.NewTable(t.Plot, t.SpeciesNames, t.StageNames)
		size := func(like column.Real) column.Real {
			return column.Real{Of: column.Builtin[float32](&table.Set, like.Name())}
		}
		t.dead = &Dead{table, size(t.Diam10), size(t.DBH), size(t.Height), column.Builtin[uint8](&table.Set, causeColumn)}
	}
	return t.dead
}
