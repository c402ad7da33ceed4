package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"alma/engine"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/widgets"
)

// speciesNames is the sheet of the species' names.
type speciesNames struct{ project *engine.Project }

func (n speciesNames) Layout() ([]string, int) {
	return []string{"Name" + strings.Repeat(" ", 60)}, len(n.project.Species)
}

func (speciesNames) RowTitle(row int) string { return strconv.Itoa(row + 1) }

func (n speciesNames) Value(row, _ int) widgets.Value {
	return widgets.Value{
		Help: "The name in tables and legends.",
		Get:  func() string { return n.project.Species[row] },
		Set: func(name string) error {
			names := slices.Clone(n.project.Species)
			names[row] = strings.TrimSpace(name)
			err := engine.CheckSpecies(names)
			if err == nil {
				n.project.Species = names
			}
			return err
		},
	}
}

func places(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// addSpecies adds a copy of a species, or with param.NewSpecies one of defaults.
func addSpecies(p *engine.Project, like int) {
	n := len(p.Species) + 1
	for slices.Contains(p.Species, fmt.Sprint("Species ", n)) {
		n++
	}
	p.Section(forest.StandKind)
	p.SetSpecies(append(slices.Clone(p.Species), fmt.Sprint("Species ", n)), append(places(len(p.Species)), like))
	// A species from scratch gets some trees, so that there is something to see and to grow.
	if stand := p.Section(forest.StandKind).Params.(*forest.Stand); like == param.NewSpecies && len(stand.Map) == 0 {
		stand.Densities = append(stand.Densities, forest.Density{Species: param.Species(len(p.Species) - 1), From: 5, To: 25, PerHectare: 100})
	}
}

func removeSpecies(p *engine.Project, i int) {
	p.SetSpecies(slices.Delete(slices.Clone(p.Species), i, i+1), slices.Delete(places(len(p.Species)), i, i+1))
}

func (w *Window) speciesPage() widgets.Page {
	p := w.doc.project
	sheet := widgets.NewSheet(w, speciesNames{p}, "Select a name and type to change it.")
	change := func(edit func()) {
		sheet.Deselect()
		edit()
		w.Edited()
	}
	add := widgets.NewTool("Add species", theme.ContentAddIcon(), func() {
		change(func() { addSpecies(p, param.NewSpecies) })
		sheet.Select(len(p.Species)-1, 0)
	})
	duplicate := widgets.NewTool("Duplicate", theme.ContentCopyIcon(), func() {
		row, _, _ := sheet.SelectedRows()
		change(func() { addSpecies(p, row) })
	})
	remove := widgets.NewTool("Remove", theme.ContentRemoveIcon(), func() {
		row, _, _ := sheet.SelectedRows()
		w.controls.tell("Removed " + p.Species[row] + " with its values and trees. Undo brings it back.")
		change(func() { removeSpecies(p, row) })
	})
	sheet.OnSelect = func() {
		_, _, selected := sheet.SelectedRows()
		widgets.Enable(duplicate, selected)
		widgets.Enable(remove, selected)
	}
	return widgets.Page{
		Content: sheet, Tools: []fyne.CanvasObject{add, duplicate, remove},
		Update: func() { sheet.Update(); sheet.OnSelect() },
	}
}
