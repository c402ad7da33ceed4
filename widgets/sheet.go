package widgets

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// SheetModel is what a sheet shows.
type SheetModel interface {
	// Layout returns the titles of the columns and the number of rows, which may have changed.
	Layout() (columns []string, rows int)
	RowTitle(row int) string
	Value(row, column int) Value
}

// Sheet edits a table of values in place. Only the visible cells exist, and only one entry.
type Sheet struct {
	widget.BaseWidget
	// OnSelect may be nil.
	OnSelect func()

	editor  Editor
	model   SheetModel
	hint    string
	columns []string
	rows    int

	table        *widget.Table
	entry        *ValueEntry
	note         *Note
	selected     *widget.TableCellID
	selectedCell *sheetCell
	typing       bool
}

// NewSheet returns a sheet that shows a hint while no cell is selected.
func NewSheet(editor Editor, model SheetModel, hint string) *Sheet {
	s := &Sheet{editor: editor, model: model, hint: hint, note: NewNote(hint)}
	s.ExtendBaseWidget(s)
	s.entry = NewValueEntry(editor.Edited)
	s.entry.OnKey = s.typedKey
	s.table = widget.NewTableWithHeaders(
		func() (int, int) { return s.rows, len(s.columns) },
		func() fyne.CanvasObject { return newSheetCell() },
		func(id widget.TableCellID, o fyne.CanvasObject) { s.fill(id, o.(*sheetCell)) })
	s.table.CreateHeader = func() fyne.CanvasObject { return newSheetCell() }
	s.table.UpdateHeader = func(id widget.TableCellID, o fyne.CanvasObject) { s.title(id, o.(*sheetCell)) }
	s.table.OnSelected = func(id widget.TableCellID) { s.table.UnselectAll(); s.tapCell(id) }
	s.Update()
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Sheet) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(nil, s.note, nil, nil, s.table))
}

// SelectedRow returns the row of the selected cell, if there is one.
func (s *Sheet) SelectedRow() (row int, ok bool) {
	if s.selected == nil {
		return 0, false
	}
	return s.selected.Row, true
}

// Deselect ends any edit. Call it before rows come or go.
func (s *Sheet) Deselect() {
	if c := s.canvas(); c != nil && c.Focused() == s.entry {
		c.Unfocus()
	}
	s.selected, s.typing, s.entry.Refusal = nil, false, ""
}

// ScrollTo brings a row into view.
func (s *Sheet) ScrollTo(row int) { s.table.ScrollTo(widget.TableCellID{Row: row}) }

// Update shows the present values and faults.
func (s *Sheet) Update() {
	columns, rows := s.model.Layout()
	// Columns keep still under the cursor while a value is typed.
	resized := rows != s.rows || len(columns) != len(s.columns) || !s.typing
	s.columns, s.rows = columns, rows
	if s.selected != nil && (s.selected.Row >= rows || s.selected.Col >= len(columns)) {
		s.Deselect()
	}
	if resized {
		s.fitColumns()
	}
	s.table.Refresh()
	if s.selected == nil {
		s.note.Say(s.hint, "")
		return
	}
	v := s.model.Value(s.selected.Row, s.selected.Col)
	if v.Unused {
		v.Help += " Not used with the present choices."
	}
	s.note.Say(v.Help, cmp.Or(s.entry.Refusal, s.editor.Fault(v.Key)))
}

func (s *Sheet) fitColumns() {
	const narrowest, widest, sampled = 64, 340, 40
	width := func(text string) float32 {
		return min(widest, fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{Bold: true}).Width+2*cellInset)
	}
	titles := width(strconv.Itoa(s.rows))
	for row := range min(s.rows, 4*sampled) {
		titles = max(titles, width(s.model.RowTitle(row)))
	}
	s.table.SetColumnWidth(-1, titles)
	for column, title := range s.columns[:min(len(s.columns), sampled)] {
		fit := max(narrowest, width(title))
		for row := range min(s.rows, sampled) {
			v := s.model.Value(row, column)
			if fit = max(fit, width(v.shown())); v.Options != nil || v.Area != nil {
				fit = max(fit, width(v.shown())+choiceMark)
			}
		}
		s.table.SetColumnWidth(column, fit)
	}
}

func (s *Sheet) title(id widget.TableCellID, cell *sheetCell) {
	switch {
	case id.Row < 0 && id.Col >= 0 && id.Col < len(s.columns):
		cell.showTitle(s.columns[id.Col], true)
	case id.Col < 0 && id.Row >= 0 && id.Row < s.rows:
		cell.showTitle(s.model.RowTitle(id.Row), false)
	default:
		cell.showTitle("", false)
	}
}

func (s *Sheet) fill(id widget.TableCellID, cell *sheetCell) {
	if id.Row >= s.rows || id.Col >= len(s.columns) {
		return
	}
	v, selected := s.model.Value(id.Row, id.Col), s.selected != nil && *s.selected == id
	var entry fyne.CanvasObject
	if selected && s.typing {
		entry = s.entry
	}
	cell.showValue(v, s.editor.Fault(v.Key) != "", selected, entry)

	cell.tapped = func() { s.tapCell(id) }
	if selected {
		s.selectedCell = cell
	}
}

func (s *Sheet) canvas() fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(s) }

func (s *Sheet) tapCell(id widget.TableCellID) {
	if id.Row < 0 || id.Col < 0 {
		return
	}
	v := s.moveTo(id)
	switch {
	case v.Toggle:
		s.set(v, strconv.FormatBool(v.Get() != "true"))
	case v.Options != nil:
		s.offer(v)
	case v.Area != nil:
		s.editor.PickArea(v.Area)
	}
}

func (s *Sheet) moveTo(id widget.TableCellID) Value {
	s.Deselect()
	v := s.model.Value(id.Row, id.Col)
	s.selected, s.typing = &id, !v.Toggle && v.Options == nil && v.Area == nil
	if s.typing {
		s.entry.Bind(v)
	}
	s.table.ScrollTo(id)
	s.Update()
	if c := s.canvas(); c != nil && s.typing {
		c.Focus(s.entry)
		s.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
	if s.OnSelect != nil {
		s.OnSelect()
	}
	return v
}

func (s *Sheet) set(v Value, text string) {
	if v.Set(text) == nil {
		s.editor.Edited()
	}
}

func (s *Sheet) offer(v Value) {
	menu := fyne.NewMenu("")
	for _, option := range v.Options {
		item := fyne.NewMenuItem(option, func() { s.set(v, option) })
		item.Checked = option == v.Get()
		menu.Items = append(menu.Items, item)
	}
	if cell := s.selectedCell; cell != nil {
		widget.ShowPopUpMenuAtRelativePosition(menu, s.canvas(), fyne.NewPos(0, cell.Size().Height), cell)
	}
}

func (s *Sheet) typedKey(key fyne.KeyName) bool {
	if s.selected == nil {
		return false
	}
	next := *s.selected
	switch key {
	case fyne.KeyEscape:
		s.entry.Revert()
		s.Deselect()
		s.Update()
		return true
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeyDown:
		next.Row = min(next.Row+1, s.rows-1)
	case fyne.KeyUp:
		next.Row = max(next.Row-1, 0)
	case fyne.KeyTab:
		next.Col = (next.Col + 1) % len(s.columns)
	default:
		return false
	}
	if s.entry.Refusal == "" {
		s.moveTo(next)
	}
	return true
}
