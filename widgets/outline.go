package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Item is a line of an outline: a heading, or something that can be selected. One with a Number
// can be dragged.
type Item struct {
	Title, Number        string
	Heading, Faulty, Off bool
}

// Outline is the list of a project's parts, with its behaviors in their order.
type Outline struct {
	widget.List
	// OnDrag is asked to move the selected item by some lines, and tells whether it did. It may be nil.
	OnDrag func(lines int, first bool) bool

	items []Item
	// pull is how far the pointer is from the dragged item.
	pull           float32
	dragging, went bool
}

// NewOutline returns an empty outline.
func NewOutline(selected func(item int)) *Outline {
	o := &Outline{}
	o.Length = func() int { return len(o.items) }
	o.CreateItem = func() fyne.CanvasObject { return newOutlineLine(o) }
	o.UpdateItem = func(i widget.ListItemID, line fyne.CanvasObject) { line.(*outlineLine).show(i, o.items[i]) }
	o.OnSelected, o.HideSeparators = selected, true
	o.ExtendBaseWidget(o)
	return o
}

// SetItems replaces the lines.
func (o *Outline) SetItems(items []Item) {
	o.items = items
	o.Refresh()
}

type outlineLine struct {
	widget.BaseWidget
	outline         *Outline
	place           int
	number, heading *canvas.Text
	title           *widget.Label
	fault           *widget.Icon
	gutter          *fyne.Container
}

func newOutlineLine(o *Outline) *outlineLine {
	l := &outlineLine{
		outline: o, number: canvas.NewText("", nil), heading: canvas.NewText("", nil),
		title: widget.NewLabel(""), fault: widget.NewIcon(theme.NewErrorThemedResource(theme.ErrorIcon())),
	}
	l.number.Alignment, l.title.Truncation = fyne.TextAlignTrailing, fyne.TextTruncateEllipsis
	l.heading.TextSize, l.heading.TextStyle.Bold = theme.CaptionTextSize()-1, true
	l.gutter = container.NewGridWrap(fyne.NewSize(24, outlineHeight), l.number)
	l.ExtendBaseWidget(l)
	return l
}

const outlineHeight = 24

func (l *outlineLine) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(
		container.NewBorder(nil, nil, l.gutter, l.fault, container.New(layout.NewCustomPaddedLayout(-3, -3, 0, 0), l.title)),
		container.New(layout.NewCustomPaddedLayout(8, 0, theme.InnerPadding(), 0), l.heading)))
}

func (l *outlineLine) show(place int, item Item) {
	l.place, l.number.Text, l.heading.Text, l.title.Text = place, item.Number, "", item.Title
	l.number.Color, l.heading.Color = theme.Color(theme.ColorNamePlaceHolder), theme.Color(theme.ColorNamePlaceHolder)
	if l.title.Importance = widget.MediumImportance; item.Off {
		l.title.Text, l.title.Importance = item.Title+" (off)", widget.LowImportance
	}
	if item.Heading {
		l.heading.Text, l.title.Text = item.Title, ""
	}
	Reveal(l.gutter, item.Number != "")
	Reveal(l.fault, item.Faulty)
	l.Refresh()
}

func (l *outlineLine) Dragged(event *fyne.DragEvent) {
	o := l.outline
	if !o.dragging {
		if o.OnDrag == nil || l.number.Text == "" {
			return
		}
		o.Select(l.place)
		o.dragging, o.went, o.pull = true, false, 0
	}
	o.pull += event.Dragged.DY
	for line := l.Size().Height + theme.Padding(); math.Abs(float64(o.pull)) > float64(line)/2; o.went = true {
		by := int(math.Copysign(1, float64(o.pull)))
		if !o.OnDrag(by, !o.went) {
			return
		}
		o.pull -= float32(by) * line
	}
}

func (l *outlineLine) DragEnd() { l.outline.dragging = false }
