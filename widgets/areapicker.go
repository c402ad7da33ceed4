package widgets

import (
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"alma/engine/space"
)

// AreaPicker shows a map on which a drag adds a rectangle to an area, and a click removes one.
type AreaPicker struct {
	widget.BaseWidget
	Map *Picture
	// Area is never changed in place, so it may be shared.
	Area      space.Area
	OnChanged func()

	plot   space.Plot
	shapes *fyne.Container
	// anchor is where the present drag began, and before the area without its rectangle.
	anchor *fyne.Position
	before space.Area
}

// NewAreaPicker returns a picker with the plot's proportions that fits within a size.
func NewAreaPicker(plot space.Plot, area space.Area, within fyne.Size) *AreaPicker {
	perMetre := min(within.Width/float32(plot.Width), within.Height/float32(plot.Height))
	p := &AreaPicker{
		Map:  NewPicture(fyne.NewSize(perMetre*float32(plot.Width), perMetre*float32(plot.Height))),
		plot: plot, shapes: container.NewWithoutLayout(),
	}
	p.ExtendBaseWidget(p)
	p.Resize(p.MinSize())
	p.SetArea(area)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *AreaPicker) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(p.Map, p.shapes))
}

// Cursor implements desktop.Cursorable.
func (*AreaPicker) Cursor() desktop.Cursor { return desktop.CrosshairCursor }

// SetArea replaces the area.
func (p *AreaPicker) SetArea(area space.Area) {
	p.Area, p.shapes.Objects = area, nil
	for _, b := range area {
		shape := canvas.NewRectangle(color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0x90})
		shape.StrokeColor, shape.StrokeWidth = color.Black, 2
		topLeft, bottomRight := p.position(b.West, b.North), p.position(b.East, b.South)
		shape.Move(topLeft)
		shape.Resize(fyne.NewSize(bottomRight.X-topLeft.X, bottomRight.Y-topLeft.Y))
		p.shapes.Objects = append(p.shapes.Objects, shape)
	}
	p.shapes.Refresh()
	if p.OnChanged != nil {
		p.OnChanged()
	}
}

func (p *AreaPicker) position(x, y float64) fyne.Position {
	return fyne.NewPos(p.Size().Width*float32(unit(x/p.plot.Width)), p.Size().Height*float32(1-unit(y/p.plot.Height)))
}

func unit(share float64) float64 { return max(0, min(1, share)) }

// metres returns the point under a position, to the nearest metre within the plot.
func (p *AreaPicker) metres(at fyne.Position) (x, y float64) {
	along := func(share float32, side float64) float64 { return min(side, math.Round(unit(float64(share))*side)) }
	return along(at.X/p.Size().Width, p.plot.Width), along(1-at.Y/p.Size().Height, p.plot.Height)
}

// Dragged implements fyne.Draggable.
func (p *AreaPicker) Dragged(event *fyne.DragEvent) {
	if p.anchor == nil {
		start := event.Position.Subtract(event.Dragged)
		p.anchor, p.before = &start, slices.Clip(p.Area)
	}
	fromX, fromY := p.metres(*p.anchor)
	toX, toY := p.metres(event.Position)
	if fromX == toX || fromY == toY {
		p.SetArea(p.before)
		return
	}
	p.SetArea(append(p.before, space.Box{West: min(fromX, toX), South: min(fromY, toY), East: max(fromX, toX), North: max(fromY, toY)}))
}

// DragEnd implements fyne.Draggable.
func (p *AreaPicker) DragEnd() { p.anchor = nil }

// Tapped implements fyne.Tappable.
func (p *AreaPicker) Tapped(event *fyne.PointEvent) {
	for i := range slices.Backward(p.Area) {
		if p.Area[i : i+1].Contains(p.metres(event.Position)) {
			p.SetArea(slices.Concat(p.Area[:i], p.Area[i+1:]))
			return
		}
	}
}
