package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Item is a line of an outline: a heading, or something that can be selected.
type Item struct {
	Title, Number   string
	Heading, Faulty bool
}

// Outline is the list of a project's parts, with its behaviors in their order.
type Outline struct {
	widget.List
	items []Item
}

// NewOutline returns an empty outline.
func NewOutline(selected func(item int)) *Outline {
	o := &Outline{}
	o.Length = func() int { return len(o.items) }
	o.CreateItem = func() fyne.CanvasObject { return newOutlineLine() }
	o.UpdateItem = func(i widget.ListItemID, line fyne.CanvasObject) { line.(*outlineLine).show(o.items[i]) }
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
	number, heading *canvas.Text
	title           *widget.Label
	fault           *widget.Icon
	gutter          *fyne.Container
}

func newOutlineLine() *outlineLine {
	l := &outlineLine{
		number: canvas.NewText("", theme.Color(theme.ColorNamePlaceHolder)), heading: canvas.NewText("", theme.Color(theme.ColorNamePlaceHolder)),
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

func (l *outlineLine) show(item Item) {
	l.number.Text, l.heading.Text, l.title.Text = item.Number, "", item.Title
	if item.Heading {
		l.heading.Text, l.title.Text = item.Title, ""
	}
	Reveal(l.gutter, item.Number != "")
	Reveal(l.fault, item.Faulty)
	l.Refresh()
}
