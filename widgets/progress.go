package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Progress is a slim bar on a grey track. Fyne's own has a coloured track, which looks full when empty.
type Progress struct {
	widget.BaseWidget
	track, bar *canvas.Rectangle
	done       float32
}

// NewProgress returns an empty bar.
func NewProgress() *Progress {
	p := &Progress{
		track: canvas.NewRectangle(theme.Color(theme.ColorNameSeparator)),
		bar:   canvas.NewRectangle(theme.Color(theme.ColorNamePrimary)),
	}
	p.track.CornerRadius, p.bar.CornerRadius = 4, 4
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Progress) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(p.track, container.NewWithoutLayout(p.bar)))
}

// SetDone shows a share from 0 to 1.
func (p *Progress) SetDone(done float32) {
	if done != p.done {
		p.done = done
		p.bar.Resize(fyne.NewSize(done*p.Size().Width, p.Size().Height))
	}
}
