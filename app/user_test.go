package app

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"alma/engine"
	"alma/engine/enginetest"
)

// user reads the window's texts, and works it with a real mouse and keyboard.
type user struct {
	*testing.T
	// folder is where the file dialogs open.
	folder string
}

// newUser finds the gallery, with nothing open behind it.
func newUser(t *testing.T) user {
	u := user{t, t.TempDir()}
	onUI(func() {
		for _, dialog := range window.Canvas().Overlays().List() {
			dialog.Hide()
		}
		window.show(newDocument(engine.NewProject(), "untitled"))
		window.showGallery()
		window.controls.notice = ""
		window.folder, window.controls.speed.Value = u.folder, usualPace
	})
	u.xdotool("search", "--sync", "--onlyvisible", "--name", "Alma", "windowmove", "0", "0", "windowfocus", "--sync")
	return u
}

func (u user) xdotool(args ...string) {
	u.Helper()
	out, err := exec.CommandContext(u.Context(), "xdotool", args...).CombinedOutput()
	if err != nil {
		enginetest.Must(u, fmt.Errorf("xdotool %q: %w: %s", args, err, out))
	}
}

// label is a piece of text on the screen.
type label struct {
	text   string
	centre fyne.Position
}

// labels lists the texts of the topmost dialog, or else of the window.
func labels() (found []label) {
	var walk func(objects ...fyne.CanvasObject)
	walk = func(objects ...fyne.CanvasObject) {
		for _, object := range objects {
			if !object.Visible() {
				continue
			}
			switch o := object.(type) {
			case *canvas.Text:
				corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
				found = append(found, label{o.Text, corner.AddXY(min(o.Size().Width/2, 12), o.Size().Height/2)})
			case *fyne.Container:
				walk(o.Objects...)
			case fyne.Widget:
				walk(test.WidgetRenderer(o).Objects()...)
			}
		}
	}
	onUI(func() {
		if top := window.Canvas().Overlays().Top(); top != nil {
			walk(top)
		} else {
			walk(window.Content())
		}
	})
	return found
}

func (u user) await(what string, holds func() bool) {
	u.Helper()
	const patience = 90 * time.Second
	for began := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > patience {
			u.Fatalf("waited in vain for %s; the window shows %v", what, labels())
		}
	}
}

// find waits for the last text that fits, and for it to stand still.
func (u user) find(what string, fits func(text, wanted string) bool) (found label) {
	u.Helper()
	u.await(fmt.Sprintf("%q", what), func() bool {
		before := found
		found = label{}
		for _, l := range labels() {
			if fits(l.text, what) {
				found = l
			}
		}
		return found.text != "" && found.centre == before.centre
	})
	return found
}

// read waits for a text that holds a phrase, and returns all of it.
func (u user) read(phrase string) string {
	u.Helper()
	return u.find(phrase, strings.Contains).text
}

// told waits for a notice and returns the rest of it, which the status bar may cut short.
func (u user) told(start string) (rest string) {
	u.Helper()
	u.await("the notice "+start, func() (found bool) {
		onUI(func() { rest, found = strings.CutPrefix(window.controls.notice, start) })
		return found
	})
	return rest
}

func (u user) locate(text string) fyne.Position {
	u.Helper()
	return u.find(text, func(a, b string) bool { return a == b }).centre
}

func (u user) click(text string) {
	u.Helper()
	u.clickAt(u.locate(text))
}

// clickAt pauses afterwards, so that the next click is not taken for a double one.
func (u user) clickAt(at fyne.Position) {
	u.Helper()
	u.moveTo(at)
	u.xdotool("click", "1", "sleep", "0.4")
}

func (u user) moveTo(at fyne.Position) {
	u.Helper()
	u.xdotool("mousemove", fmt.Sprint(int(at.X)), fmt.Sprint(int(at.Y)), "sleep", "0.1")
}

// clickCell clicks in a sheet, by the titles of a row and a column.
func (u user) clickCell(row, column string) {
	u.Helper()
	u.clickAt(fyne.NewPos(u.locate(column).X, u.locate(row).Y))
}

func (u user) press(keys string) { u.Helper(); u.xdotool("key", keys) }

// write types text, and presses Return for a line end at its end.
func (u user) write(text string) {
	u.Helper()
	text, entered := strings.CutSuffix(text, "\n")
	if u.xdotool("type", "--", text); entered {
		u.press("Return")
	}
}

// open picks a file of the user's folder in the Open dialog.
func (u user) open(name string) {
	u.Helper()
	u.press("ctrl+o")
	u.click(name)
	u.click("Open")
}

// first finds the first text that is exactly the given one.
func (u user) first(text string) fyne.Position {
	u.locate(text)
	all := labels()
	return all[slices.IndexFunc(all, func(l label) bool { return l.text == text })].centre
}

func (u user) drag(from, to fyne.Position) {
	u.Helper()
	u.moveTo(from)
	u.xdotool("mousedown", "1")
	u.moveTo(fyne.NewPos((from.X+to.X)/2, (from.Y+to.Y)/2))
	u.moveTo(to)
	u.xdotool("mouseup", "1", "sleep", "0.3")
}

func cornerAndSize(o fyne.CanvasObject) (corner fyne.Position, size fyne.Size) {
	onUI(func() { corner, size = fyne.CurrentApp().Driver().AbsolutePositionForObject(o), o.Size() })
	return corner, size
}

func (u user) fullSpeed() {
	u.Helper()
	u.read("Speed")
	corner, size := cornerAndSize(window.controls.speed)
	u.clickAt(corner.AddXY(size.Width-4, size.Height/2))
}

func (u user) runToTheEnd() string {
	u.Helper()
	u.fullSpeed()
	u.click("Reset")
	u.read("Ready · ")
	u.press("ctrl+r")
	return u.digest()
}

// seek clicks the timeline, and then steps to the very step.
func (u user) seek(step int64) {
	u.Helper()
	corner, size := cornerAndSize(window.controls.timeline)
	u.clickAt(corner.AddXY(9+(size.Width-14)*float32(step)/float32(current().Steps), size.Height/2))
	u.await("the step", func() bool {
		s := current()
		if s.Step > step {
			u.press("ctrl+shift+t")
			u.await("a step back", func() bool { return current().Step < s.Step })
		}
		return s.Step == step && !s.seeking
	})
}
