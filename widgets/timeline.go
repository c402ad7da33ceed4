package widgets

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Position is where a run stands among its steps.
type Position struct {
	Step, Furthest, Steps int64
	Branches              []int64
}

// Timeline shows a run's progress. Its knob is dragged to any step that has been reached.
type Timeline struct {
	widget.BaseWidget
	at   Position
	seek func(step int64)
}

// NewTimeline returns an empty timeline.
func NewTimeline(seek func(step int64)) *Timeline {
	t := &Timeline{seek: seek}
	t.ExtendBaseWidget(t)
	return t
}

// Set moves the knob. It redraws only if that shows.
func (t *Timeline) Set(at Position) {
	before := t.at
	x := func(p Position, step int64) int { return int(t.along(p, step)) }
	if t.at = at; x(at, at.Step) != x(before, before.Step) || x(at, at.Furthest) != x(before, before.Furthest) || !slices.Equal(at.Branches, before.Branches) {
		t.Refresh()
	}
}

const knobSide = 14

func (t *Timeline) along(p Position, step int64) float32 {
	return knobSide/2 + (t.Size().Width-knobSide)*float32(step)/float32(max(p.Steps, 1))
}

// Cursor implements desktop.Cursorable.
func (*Timeline) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// Tapped implements fyne.Tappable.
func (t *Timeline) Tapped(event *fyne.PointEvent) {
	share := (event.Position.X - knobSide/2) / (t.Size().Width - knobSide)
	t.seek(max(0, min(int64(math.Round(float64(share)*float64(t.at.Steps))), t.at.Furthest)))
}

// Dragged implements fyne.Draggable.
func (t *Timeline) Dragged(event *fyne.DragEvent) { t.Tapped(&event.PointEvent) }

// DragEnd implements fyne.Draggable.
func (*Timeline) DragEnd() {}

// CreateRenderer implements fyne.Widget.
func (t *Timeline) CreateRenderer() fyne.WidgetRenderer { return &timelineRenderer{Timeline: t} }

type timelineRenderer struct {
	*Timeline
	shapes []fyne.CanvasObject
}

func (*timelineRenderer) Destroy()                       {}
func (*timelineRenderer) MinSize() fyne.Size             { return fyne.NewSize(120, knobSide+6) }
func (r *timelineRenderer) Objects() []fyne.CanvasObject { return r.shapes }

func (r *timelineRenderer) Refresh() {
	r.Layout(r.Size())
	canvas.Refresh(r.Timeline)
}

func (r *timelineRenderer) Layout(size fyne.Size) {
	used := 0
	bar := func(from, to, height float32, color fyne.ThemeColorName) {
		if used == len(r.shapes) {
			r.shapes = append(r.shapes, new(canvas.Rectangle))
		}
		shape := r.shapes[used].(*canvas.Rectangle)
		shape.FillColor, shape.CornerRadius = theme.Color(color), min(height, to-from)/2
		shape.Move(fyne.NewPos(from, (size.Height-height)/2))
		shape.Resize(fyne.NewSize(to-from, height))
		used++
	}
	at, start, knob := r.at, r.along(r.at, 0), r.along(r.at, r.at.Step)
	bar(start, size.Width-start, 6, theme.ColorNameSeparator)
	bar(start, r.along(at, at.Furthest), 6, theme.ColorNameDisabled)
	bar(start, knob, 6, theme.ColorNamePrimary)
	for _, step := range at.Branches {
		bar(r.along(at, step)-1.5, r.along(at, step)+1.5, knobSide+4, theme.ColorNameWarning)
	}
	bar(knob-knobSide/2, knob+knobSide/2, knobSide, theme.ColorNamePrimary)
	r.shapes = r.shapes[:used]
}
