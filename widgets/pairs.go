package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Pair is a line of a Pairs.
type Pair struct{ Name, Text string }

// Pairs is a list to be read, of names in grey with a text beside each.
type Pairs struct {
	widget.List
	pairs []Pair
}

// NewPairs returns an empty list whose names take a share of its width.
func NewPairs(share float32) *Pairs {
	p := &Pairs{}
	p.Length, p.HideSeparators = func() int { return len(p.pairs) }, true
	p.CreateItem = func() fyne.CanvasObject {
		return container.New(&pairLayout{share: share}, canvas.NewText("", nil), canvas.NewText("", nil))
	}
	p.UpdateItem = func(i widget.ListItemID, o fyne.CanvasObject) {
		line := o.(*fyne.Container)
		line.Layout.(*pairLayout).Pair = p.pairs[i]
		line.Refresh()
	}
	p.OnSelected = func(widget.ListItemID) { p.UnselectAll() }
	p.ExtendBaseWidget(p)
	return p
}

// Set replaces the lines.
func (p *Pairs) Set(pairs []Pair) {
	if !slices.Equal(pairs, p.pairs) {
		p.pairs = pairs
		p.Refresh()
	}
}

type pairLayout struct {
	Pair
	share float32
}

func (*pairLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(120, 18) }

func (l *pairLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	split := l.share * size.Width
	place := func(o fyne.CanvasObject, words string, from, to float32, color fyne.ThemeColorName) {
		text := o.(*canvas.Text)
		text.Text, text.Color = fitted(words, to-from, text), theme.Color(color)
		text.Move(fyne.NewPos(from, 0))
		text.Resize(fyne.NewSize(to-from, size.Height))
	}
	place(objects[0], l.Name, theme.InnerPadding(), split, theme.ColorNamePlaceHolder)
	place(objects[1], l.Text, split+theme.InnerPadding(), size.Width, theme.ColorNameForeground)
}
