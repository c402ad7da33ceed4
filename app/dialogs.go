package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine/param"
	"alma/widgets"
)

const dialogWidth = 680

// confirm asks before an action that cannot be undone.
func (w *Window) confirm(verb, question string, do func()) {
	d := dialog.NewCustomConfirm(verb+"?", verb, "Cancel", widgets.NewParagraph(question), func(yes bool) {
		if yes {
			do()
		}
	}, w)
	d.SetConfirmImportance(widget.DangerImportance)
	d.Resize(fyne.NewSize(440, 170))
	d.Show()
}

// unlessUnsaved goes on at once if there are no unsaved edits, and otherwise asks about them.
func (w *Window) unlessUnsaved(proceed func()) {
	if w.doc == nil || !w.doc.unsaved() {
		proceed()
		return
	}
	d := dialog.NewCustomWithoutButtons("Save your changes?", widgets.NewParagraph("The changes to “"+w.doc.name+"” have not been saved."), w)
	save := widget.NewButton("Save", func() { d.Hide(); w.save(proceed) })
	save.Importance = widget.HighImportance
	d.SetButtons([]fyne.CanvasObject{widget.NewButton("Discard", func() { d.Hide(); proceed() }), widget.NewButton("Cancel", d.Hide), save})
	d.Resize(fyne.NewSize(440, 170))
	d.Show()
}

// showError shows an error that the open project cannot mend.
func (w *Window) showError(title string, err error) {
	var problems param.Problems
	problems.Add("", err)
	w.listProblems(title, problems, false)
}

// showProblems lists the open project's problems, each with a way to its field.
func (w *Window) showProblems(title string, problems param.Problems) {
	if len(problems) == 0 {
		w.controls.tell("The project has no problems.")
		return
	}
	w.listProblems(title, problems, true)
}

func (w *Window) listProblems(title string, problems param.Problems, linked bool) {
	const most, lineHeight, frame = 40, 72, 130
	lines := container.NewVBox()
	d := dialog.NewCustom(title, "Close", container.NewVScroll(lines), w)
	for _, p := range problems[:min(len(problems), most)] {
		text := container.New(layout.NewCustomPaddedVBoxLayout(-2*theme.InnerPadding()+2), widgets.NewParagraph(widgets.Sentence(p.Message)))
		if place := placeOf(p); place != "" {
			text.Add(widgets.NewNote(place))
		}
		var link fyne.CanvasObject
		if linked {
			link = container.NewCenter(widget.NewButton("Show", func() { d.Hide(); w.outline.chooseKey(p.Key) }))
		}
		lines.Add(container.NewBorder(nil, nil, container.NewCenter(widget.NewIcon(theme.NewErrorThemedResource(theme.ErrorIcon()))), link, text))
	}
	if len(problems) > most {
		lines.Add(widget.NewLabel("and " + counted(len(problems)-most, "more problem")))
	}
	d.Resize(fyne.NewSize(dialogWidth, frame+lineHeight*float32(min(len(problems), 6))))
	d.Show()
}

func placeOf(p param.Problem) string {
	if p.File == "" || p.Key == "" {
		return p.File + p.Key
	}
	return p.File + "  ·  " + p.Key
}
