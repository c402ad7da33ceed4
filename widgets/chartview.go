package widgets

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine/report/picture"
)

// ChartView shows a chart that is drawn elsewhere, with its values under the pointer.
type ChartView struct {
	widget.BaseWidget
	Picture *Picture
	// OnKey is told of a click on a name in the legend.
	OnKey func(name string)

	chart   picture.Chart
	layout  picture.Layout
	pointer *fyne.Position
	tip     *fyne.Container
}

// NewChartView returns an empty view.
func NewChartView(onKey func(name string)) *ChartView {
	v := &ChartView{Picture: NewPicture(fyne.NewSize(260, 195)), OnKey: onKey, tip: container.NewWithoutLayout()}
	v.ExtendBaseWidget(v)
	return v
}

// CreateRenderer implements fyne.Widget.
func (v *ChartView) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(v.Picture, v.tip))
}

// Chart returns what is shown.
func (v *ChartView) Chart() picture.Chart { return v.chart }

// Set swaps a drawn chart in.
func (v *ChartView) Set(chart picture.Chart, img image.Image, layout picture.Layout) {
	v.chart, v.layout = chart, layout
	v.Picture.SetImage(img)
	v.showTip()
}

// Tapped implements fyne.Tappable.
func (v *ChartView) Tapped(event *fyne.PointEvent) {
	for name, place := range v.layout.Keys {
		if image.Pt(int(event.Position.X), int(event.Position.Y)).In(place) {
			v.OnKey(name)
		}
	}
}

// MouseIn implements desktop.Hoverable.
func (v *ChartView) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (v *ChartView) MouseMoved(event *desktop.MouseEvent) {
	v.pointer = &event.Position
	v.showTip()
}

// MouseOut implements desktop.Hoverable.
func (v *ChartView) MouseOut() {
	v.pointer = nil
	v.showTip()
}

func (v *ChartView) showTip() {
	shown := len(v.tip.Objects) > 0
	v.tip.Objects = nil
	if at, data := v.pointer, v.layout.Data; at != nil && image.Pt(int(at.X), int(at.Y)).In(data) {
		v.tip.Objects = v.tipAt(v.chart.From + (v.chart.To-v.chart.From)*float64(at.X-float32(data.Min.X))/float64(data.Dx()))
	}
	if shown || len(v.tip.Objects) > 0 {
		v.tip.Refresh()
	}
}

func (v *ChartView) tipAt(x float64) []fyne.CanvasObject {
	const most, lineHeight, gap = 10, 17, 10
	c, data := v.chart, v.layout.Data
	lines := slices.DeleteFunc(c.Shown(), func(l picture.Line) bool { return len(l.X) == 0 })
	if len(lines) == 0 {
		return nil
	}
	longest := slices.MaxFunc(lines, func(a, b picture.Line) int { return len(a.X) - len(b.X) })
	x = longest.X[longest.Nearest(x)]
	lines = slices.DeleteFunc(lines, func(l picture.Line) bool { return l.X[len(l.X)-1] < x })
	value := func(l picture.Line) float64 { return l.Y[l.Nearest(x)] }
	slices.SortStableFunc(lines, func(a, b picture.Line) int { return cmp.Compare(value(b), value(a)) })

	text := func(words string, bold bool) *canvas.Text {
		return &canvas.Text{Text: words, Color: theme.Color(theme.ColorNameForeground), TextSize: theme.CaptionTextSize(), TextStyle: fyne.TextStyle{Bold: bold}}
	}
	number := func(n float64) string { return strconv.FormatFloat(n, 'g', 6, 64) }
	rows := container.New(layout.NewCustomPaddedVBoxLayout(0), text(c.Place(x), true))
	for _, l := range lines[:min(len(lines), most, max(1, int(v.Size().Height/lineHeight)-2))] {
		dot := &canvas.Rectangle{FillColor: l.Color, CornerRadius: 4}
		dot.SetMinSize(fyne.NewSquareSize(8))
		rows.Add(container.NewHBox(container.NewCenter(dot), text(l.Label()+"  ", false), layout.NewSpacer(), text(number(value(l)), false)))
	}
	paper := &canvas.Rectangle{FillColor: theme.Color(theme.ColorNameBackground), StrokeColor: theme.Color(theme.ColorNameInputBorder), StrokeWidth: 1, CornerRadius: 4}
	box := container.NewStack(paper, container.New(layout.NewCustomPaddedLayout(3, 3, 6, 6), rows))
	box.Resize(box.MinSize())

	across := float32(data.Min.X) + float32(data.Dx())*float32((x-c.From)/max(c.To-c.From, 1e-30))
	left := across + gap
	if left+box.Size().Width > v.Size().Width {
		left = max(0, across-gap-box.Size().Width)
	}
	box.Move(fyne.NewPos(left, max(0, min(float32(data.Min.Y), v.Size().Height-box.Size().Height))))
	rule := canvas.NewRectangle(color.NRGBA{R: 0x80, G: 0x80, B: 0x80, A: 0xa0})
	rule.Move(fyne.NewPos(across, float32(data.Min.Y)))
	rule.Resize(fyne.NewSize(1, float32(data.Dy())))
	return []fyne.CanvasObject{rule, box}
}
