package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"alma/engine/param"
)

// Page is one tab of an editor.
type Page struct {
	Title   string
	Content fyne.CanvasObject
	// Update shows the present values and faults.
	Update func()
	// Keys lists the keys under which the page's values lie.
	Keys []string
}

// FormPage returns a page of single values.
func FormPage(editor Editor, title string, rows []Row) Page {
	form := NewForm(editor, rows)
	page := Page{Title: title, Content: form, Update: form.Update}
	for _, row := range rows {
		page.Keys = append(page.Keys, row.Value.Key)
	}
	return page
}

// PagesOf returns the pages that edit a block: its values by species, its single values, and each
// of its tables. Nothing in them is written for a particular model.
func PagesOf(editor Editor, block func() param.Block) []Page {
	b := block()
	var pages []Page
	var bySpecies []string
	for _, f := range b.Fields {
		if f.Shape == param.PerSpecies || f.Shape == param.PerPair {
			bySpecies = append(bySpecies, param.Join(b.Path, f.Key))
		}
	}
	if bySpecies != nil {
		sheet := NewSheet(editor, &SpeciesSheet{Block: block}, "Click a value to change it and to read what it means.")
		pages = append(pages, Page{"By species", sheet, sheet.Update, bySpecies})
	}
	if rows := RowsOf(b); rows != nil {
		pages = append(pages, FormPage(editor, "Settings", rows))
	}
	for _, f := range b.Fields {
		if f.Shape == param.Table {
			pages = append(pages, tablePage(editor, b, f))
		}
	}
	return pages
}

func tablePage(editor Editor, b param.Block, f *param.Field) Page {
	sheet := NewSheet(editor, TableSheet{b, f}, f.Doc+".")
	add := NewTool("Add row", theme.ContentAddIcon(), func() {
		sheet.Deselect()
		row := b.AddRow(f)
		editor.Edited()
		sheet.ScrollTo(row)
	})
	remove := NewTool("Remove row", theme.ContentRemoveIcon(), func() {
		if row, ok := sheet.SelectedRow(); ok {
			sheet.Deselect()
			b.RemoveRow(f, row)
			editor.Edited()
		}
	})
	needsSpecies := slices.ContainsFunc(f.Columns, func(c *param.Field) bool { return c.Type == param.SpeciesName })
	Enable(add, len(b.Species) > 0 || !needsSpecies)
	sheet.OnSelect = func() { _, ok := sheet.SelectedRow(); Enable(remove, ok) }
	sheet.OnSelect()
	content := container.NewBorder(container.NewHBox(layout.NewSpacer(), add, remove), nil, nil, nil, sheet)
	return Page{f.Label, content, func() { sheet.Update(); sheet.OnSelect() }, []string{param.Join(b.Path, f.Key)}}
}
