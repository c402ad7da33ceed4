package picture

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// keys returns a line for each run that dashes tell apart, and then one for each name.
func (c Chart) keys(size Size) (keys []Line) {
	add := func(key Line) {
		if !slices.ContainsFunc(keys, func(other Line) bool { return other.Name == key.Name }) {
			keys = append(keys, key)
		}
	}
	for _, l := range c.Lines {
		if l.Run != "" && l.Run != l.Name {
			add(Line{Name: l.Run, Color: size.colors().ink, earlier: l.earlier})
		}
	}
	for _, l := range c.Lines {
		add(l)
	}
	return keys
}

// legend writes the keys in rows from the top of an area, and returns their height. On the screen
// it stops before it would crowd the chart.
func (c Chart) legend(area draw.Canvas, size Size, figure bool, placed func(name string, r vg.Rectangle)) vg.Length {
	const rowHeight, sample, gap = 15, 14, 10
	keys, colors := c.keys(size), size.colors()
	if len(keys) < 2 && !figure {
		return 0
	}
	room := area.Size().Y / 4
	if figure {
		room = area.Size().Y / 2
	}
	text := draw.TextStyle{Font: sans(textSize - 1), YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
	at := vg.Point{X: area.Min.X, Y: area.Max.Y - rowHeight/2}
	for _, key := range keys {
		name := key.Name
		if !figure {
			name = shortened(name)
		}
		width := sample + 4 + text.Width(name)
		if text.Color = colors.ink; at.X+width > area.Max.X+gap && at.X > area.Min.X {
			if area.Max.Y-at.Y+1.5*rowHeight > room {
				area.FillText(text, at, "…")
				break
			}
			at = vg.Point{X: area.Min.X, Y: at.Y - rowHeight}
		}
		line := key.style(size)
		if line.Width = 2.4; slices.Contains(c.Hidden, key.Name) {
			line.Color, text.Color = colors.rule, mix(colors.faint, colors.paper, 110)
		}
		area.StrokeLine2(line, at.X, at.Y, at.X+sample, at.Y)
		area.FillText(text, vg.Point{X: at.X + sample + 4, Y: at.Y + 1}, name)
		placed(key.Name, vg.Rectangle{Min: vg.Point{X: at.X, Y: at.Y - rowHeight/2}, Max: vg.Point{X: at.X + width, Y: at.Y + rowHeight/2}})
		at.X += width + gap
	}
	return area.Max.Y - at.Y + rowHeight/2
}
