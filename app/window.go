// Package app is the desktop program: its window, the open document and the run controller.
package app

import (
	"context"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"alma/assets"
	"alma/engine"
)

// Window is the program's one window. Its methods run on the UI goroutine.
type Window struct {
	fyne.Window
	// doc and run are nil until a project is opened.
	doc *document
	run *runner
	// runOf is the revision of the document that the run was started from, and checked the last
	// whose problems have been asked for.
	runOf, checked int
	editedAt       time.Time
	// awaited is set while the user waits on the run, and so should hear if it fails.
	awaited bool
	threads int

	workbench fyne.CanvasObject
	controls  *controls
	outline   *outline
	editor    *editor
	mapPanel  *mapPanel
	charts    *chartPanel
	// folder is where the file dialogs open.
	folder       string
	leaveGallery context.CancelFunc
	started      chan struct{}
}

// New returns the window, showing the gallery. Call it before the app runs.
func New(a fyne.App) *Window {
	icon, _ := assets.Files.ReadFile("icon.svg")
	a.SetIcon(fyne.NewStaticResource("icon.svg", icon))
	a.Settings().SetTheme(almaTheme{})
	keepDialogsFromWriting()

	w := &Window{Window: a.NewWindow("Alma"), threads: runtime.GOMAXPROCS(0), started: make(chan struct{})}
	w.controls, w.editor, w.outline = newControls(w), newEditor(w), newOutline(w)
	w.mapPanel, w.charts = newMapPanel(w), newChartPanel(w)
	middle := container.NewVSplit(w.mapPanel.content, w.editor.content)
	middle.Offset = 0.56
	right := container.NewHSplit(middle, w.charts.content)
	right.Offset = 0.65
	whole := container.NewHSplit(w.outline.content, right)
	whole.Offset = 0.18
	w.workbench = container.NewBorder(
		container.NewVBox(w.controls.toolbar, widget.NewSeparator()),
		container.NewVBox(widget.NewSeparator(), w.controls.statusBar), nil, nil, whole)

	w.SetMainMenu(w.menu())
	w.SetCloseIntercept(func() { w.unlessUnsaved(w.Close) })
	w.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		w.unlessUnsaved(func() { w.Open(dropped[0].Path(), false) })
	})
	w.SetMaster()
	w.Resize(fyne.NewSize(1280, 800))

	ctx, stop := context.WithCancel(context.Background())
	w.SetOnClosed(stop)
	w.showGallery()
	w.whenStarted(func() { w.paint(ctx) })
	a.Lifecycle().SetOnStarted(func() { close(w.started) })
	return w
}

// whenStarted works on a new goroutine, once there is a UI goroutine to cross to.
func (w *Window) whenStarted(work func()) {
	go func() {
		<-w.started
		work()
	}()
}

// show replaces the open document.
func (w *Window) show(d *document) {
	w.leaveGallery()
	w.doc, w.checked = d, d.revision
	w.mapPanel.reset()
	w.charts.reset()
	w.SetContent(w.workbench)
	w.outline.open()
	w.refresh()
	w.restart(wish{})
}

// Edited implements widgets.Editor.
func (w *Window) Edited() {
	w.doc.revision++
	w.editedAt = time.Now()
	// Lines of the file that was read no longer say where the values are from.
	origin := &w.doc.project.Origin
	origin.File, origin.Places = "", nil
	w.refresh()
}

// Fault implements widgets.Editor.
func (w *Window) Fault(key string) string { return w.doc.fault(key) }

func (w *Window) refresh() {
	w.showTitle()
	w.outline.update()
	w.editor.update()
	w.controls.update()
}

func (w *Window) showTitle() {
	mark := ""
	if w.doc.unsaved() {
		mark = " (edited)"
	}
	w.SetTitle(w.doc.name + mark + " – Alma")
}

// settle checks the project once typing has paused. A run that has not begun starts over, so that
// the map shows the initial state as edited.
func (w *Window) settle() {
	const pause = 200 * time.Millisecond
	d, revision := w.doc, w.doc.revision
	if w.checked == revision || time.Since(w.editedAt) < pause {
		return
	}
	w.checked = revision
	if s := w.run.current(); w.outdated() && s.step == 0 && !s.playing {
		w.restart(wish{})
	}
	p := d.project.Clone()
	go func() {
		problems := engine.Check(p)
		onUI(func() {
			if w.doc == d && d.revision == revision {
				d.setProblems(problems)
				w.refresh()
			}
		})
	}()
}
