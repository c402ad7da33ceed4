package widgets

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine/param"
)

// Row is one line of a form.
type Row struct {
	Label, Unit string
	Value       Value
	// Lines, if above 0, makes the entry as wide as the form and that many lines high.
	Lines int
	// Shown may be nil for a row that always is.
	Shown func() bool
}

// RowsOf returns a row for each parameter of a block that has one value.
func RowsOf(b param.Block) []Row {
	var rows []Row
	for _, f := range b.Fields {
		if f.Shape == param.Single {
			rows = append(rows, Row{
				Label: labelOf(f), Unit: f.Unit, Value: ValueOf(b, b.Cell(f, 0, 0)), Lines: f.Lines,
				Shown: func() bool { return b.Shown(f) },
			})
		}
	}
	return rows
}

func labelOf(f *param.Field) string {
	if f.Group == "" {
		return f.Label
	}
	return f.Group + " · " + f.Label
}

// Form edits single values, each with its unit, and its help or its fault beside it.
type Form struct {
	widget.BaseWidget
	lines  *fyne.Container
	update []func()
}

const controlWidth = 150

// NewForm returns the form of the rows.
func NewForm(editor Editor, rows []Row) *Form {
	f := &Form{lines: container.New(layout.NewFormLayout())}
	f.ExtendBaseWidget(f)
	for _, row := range rows {
		f.add(editor, row)
	}
	f.Update()
	return f
}

// CreateRenderer implements fyne.Widget.
func (f *Form) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewVScroll(container.New(layout.NewCustomPaddedLayout(6, 6, 0, 12), f.lines)))
}

// Update shows the present values and faults.
func (f *Form) Update() {
	for _, update := range f.update {
		update()
	}
	f.lines.Refresh()
}

func (f *Form) add(editor Editor, row Row) {
	label, note := widget.NewLabel(withUnit(row.Label, row.Unit)), NewNote("")
	control, sync := newControl(editor, row)
	line := container.NewVBox(control, note)
	if row.Lines == 0 {
		sized := container.NewGridWrap(fyne.NewSize(controlWidth, control.MinSize().Height), control)
		line = container.NewBorder(nil, nil, sized, nil, note)
	}
	f.lines.Objects = append(f.lines.Objects, label, line)
	f.update = append(f.update, func() {
		note.Say(row.Value.Help, cmp.Or(sync(), editor.Fault(row.Value.Key)))
		shown := row.Shown == nil || row.Shown()
		Reveal(label, shown)
		Reveal(line, shown)
	})
}

func withUnit(label, unit string) string {
	if unit == "" {
		return label
	}
	return label + " (" + unit + ")"
}

// newControl also returns a function that syncs the control and tells why it refused its text.
func newControl(editor Editor, row Row) (control fyne.CanvasObject, sync func() (refusal string)) {
	v := row.Value
	choose := func(text string) {
		if text != v.Get() && v.Set(text) == nil {
			editor.Edited()
		}
	}
	switch {
	case v.Toggle:
		check := widget.NewCheck("", func(on bool) { choose(strconv.FormatBool(on)) })
		return check, func() string { check.SetChecked(v.Get() == "true"); return "" }
	case v.Area != nil:
		button := widget.NewButtonWithIcon("", theme.DocumentCreateIcon(), func() { editor.PickArea(v.Area) })
		return button, func() string { button.SetText(v.shown()); return "" }
	case v.Options != nil:
		choice := widget.NewSelect(v.Options, choose)
		return choice, func() string { choice.SetSelected(v.Get()); return "" }
	}
	entry := NewValueEntry(editor.Edited)
	if row.Lines > 1 {
		entry.MultiLine, entry.Wrapping = true, fyne.TextWrapWord
		entry.SetMinRowsVisible(row.Lines)
	}
	entry.Bind(v)
	return entry, func() string { entry.Sync(); return entry.Refusal }
}
