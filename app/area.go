package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"alma/engine"
	"alma/engine/report/picture"
	"alma/engine/space"
	"alma/widgets"
)

// aside is the editor of a value that is not yet part of the project.
type aside struct {
	widgets.Editor
	changed func()
}

func (a aside) Edited()  { a.changed() }
func (a aside) Amended() { a.changed() }

// PickArea implements widgets.Editor. The map shows the trees as they stand in the run.
func (w *Window) PickArea(area *space.Area) {
	if w.doc.faultyUnder(string(sitePart)) {
		w.showProblems("The site must be right first", w.doc.problems)
		return
	}
	frame := engine.Frame{Plot: w.doc.project.Site.Plot()}
	if shown := w.mapPanel.scene.frame; shown != nil && (shown.Plot == frame.Plot || len(w.doc.problems) == 0) {
		frame = *shown
	}
	room := w.Canvas().Size()
	picker := widgets.NewAreaPicker(frame.Plot, *area, fyne.NewSize(room.Width-200, room.Height-260))

	const help = "Drag on the map to add a block, and click a block to remove it. Without blocks the area is the whole plot."
	note := widgets.NewNote(help)
	var typed *widgets.ValueEntry
	typed = widgets.NewValueEntry(aside{w, func() { note.Say(help, typed.Refusal) }})
	typed.PlaceHolder = "or type edges in metres: west south east north; …"
	typed.Bind(widgets.Value{
		Get: func() string { text, _ := picker.Area.MarshalText(); return string(text) },
		Set: func(text string) error {
			parsed := picker.Area
			err := parsed.UnmarshalText([]byte(text))
			picker.SetArea(parsed)
			return err
		},
	})
	picker.OnChanged = typed.Sync
	below := container.NewBorder(nil, note, nil, widget.NewButton("Whole plot", func() { picker.SetArea(nil) }), typed)

	d := dialog.NewCustomConfirm("Where", "Use this area", "Cancel", container.NewBorder(nil, below, nil, nil, container.NewCenter(picker)), func(use bool) {
		if use {
			*area = picker.Area
			w.Edited()
		}
	}, w)
	d.Resize(fyne.NewSize(max(picker.Size().Width+60, 600), d.MinSize().Height+20))
	d.Show()
	size := picker.Map.Pixels(w.Canvas())
	go func() {
		img := picture.Thumbnail(&frame, size)
		onUI(func() { picker.Map.SetImage(img) })
	}()
}
