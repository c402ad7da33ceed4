package picture

import (
	"image"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"alma/engine/clock"
)

// Chart is a subject's course up to one moment.
type Chart struct {
	Subject
	length clock.Span
	lines  []line
}

type line struct {
	key
	spans []span
}

// Draw draws the chart. A figure, which must stand alone, also gets a title and a legend.
func (c Chart) Draw(size Size, figure bool) *image.RGBA {
	img := size.blank()
	if c.Metric == nil || size.Width < size.px(120) || size.Height < size.px(80) {
		return img
	}
	p, margin := c.plot(), vg.Length(8)
	// At 72 dots an inch a point is a pixel.
	canvas := vgimg.NewWith(vgimg.UseImage(img), vgimg.UseDPI(int(math.Round(72*size.Scale))))
	area := draw.Crop(draw.New(canvas), margin, -2*margin, margin/2, -margin)
	if !figure {
		p.Draw(area)
		return canvas.Image().(*image.RGBA)
	}
	keys := make([]key, len(c.lines))
	for i, l := range c.lines {
		keys[i] = l.key
	}
	side := newPen(img, size).legendWidth(keys) + size.px(16)
	p.Title.Text, p.Title.TextStyle.Font, p.Title.TextStyle.Color, p.Title.Padding = c.Title(), sans(16), ink, 10
	p.Draw(draw.Crop(area, margin, -vg.Length(float64(side)/size.Scale), margin, -margin))
	img = canvas.Image().(*image.RGBA)
	newPen(img, size).legend(image.Rect(size.Width-side, size.px(42), size.Width, size.Height), keys)
	return img
}

func (c Chart) plot() *plot.Plot {
	unit, name := clock.Year, "Time (years)"
	if c.length < 2*clock.Year {
		unit, name = clock.Day, "Time (days)"
	}
	p := plot.New()
	style(&p.X, name)
	style(&p.Y, c.Metric.Title+" ("+c.Metric.Unit+")")
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: rule, Width: 1}})
	low, high := 0.0, 0.0
	for _, l := range c.lines {
		var points plotter.XYs
		for _, s := range l.spans {
			if math.IsNaN(s.high-s.low) || math.IsInf(s.high-s.low, 0) {
				continue
			}
			low, high = min(low, s.low), max(high, s.high)
			points = append(points, s.points(unit, points)...)
		}
		p.Add(&plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: l.color, Width: 1.8}})
	}
	p.X.Min, p.X.Max = 0, float64(max(c.length, unit))/float64(unit)
	p.Y.Min, p.Y.Max = low, high*1.05
	if high == low {
		p.Y.Max = low + 1
	}
	return p
}

// points passes through both extremes of a span, the one nearer to the line's last point first.
func (s span) points(unit clock.Span, before plotter.XYs) plotter.XYs {
	x := float64(s.from) / float64(unit)
	switch {
	case s.low == s.high:
		return plotter.XYs{{X: x, Y: s.low}}
	case len(before) > 0 && before[len(before)-1].Y > (s.low+s.high)/2:
		return plotter.XYs{{X: x, Y: s.high}, {X: x, Y: s.low}}
	}
	return plotter.XYs{{X: x, Y: s.low}, {X: x, Y: s.high}}
}

func style(axis *plot.Axis, label string) {
	axis.Label.Text, axis.Label.Padding, axis.Padding = label, 4, 0
	axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = sans(textSize), ink
	axis.Tick.Label.Font, axis.Tick.Label.Color = sans(textSize-1), faint
	axis.Color, axis.Tick.Color, axis.Width, axis.Tick.Width, axis.Tick.Length = faint, faint, 1, 1, 4
	axis.Tick.Marker = plot.TickerFunc(roundTicks)
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten, and writes them plainly.
func roundTicks(low, high float64) []plot.Tick {
	const most = 6
	exponent := int(math.Floor(math.Log10((high - low) / most)))
	step := math.Pow10(exponent)
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > most {
			step *= factor
		}
	}
	var ticks []plot.Tick
	for n := math.Ceil(low / step); n*step <= high && len(ticks) <= most; n++ {
		ticks = append(ticks, plot.Tick{Value: n * step, Label: strconv.FormatFloat(n*step, 'g', 7, 64)})
	}
	return ticks
}
