package picture

import (
	"fmt"
	"image"
	"image/color"
)

// key is one line of a legend.
type key struct {
	name  string
	color color.RGBA
}

const (
	legendLine  = 19
	legendInset = 18
	longestName = 24
)

func shortened(name string) string {
	if runes := []rune(name); len(runes) > longestName {
		return string(runes[:longestName-1]) + "…"
	}
	return name
}

func (p pen) legendWidth(keys []key) int {
	widest := 0
	for _, k := range keys {
		widest = max(widest, p.px(legendInset)+p.width(shortened(k.name)))
	}
	return widest
}

// legend lists keys in columns of a width, as many as fit in an area.
func (p pen) legend(area image.Rectangle, keys []key, columns, width int) {
	line := min(p.px(legendLine), max(p.px(14), columns*area.Dy()/(len(keys)+columns)))
	rows := max(1, min(area.Dy()/line, (len(keys)+columns-1)/columns))
	for i, k := range keys {
		x, y := area.Min.X+i/rows*width, area.Min.Y+i%rows*line+line/2
		if i+1 == rows*columns && i+1 < len(keys) {
			p.write(image.Pt(x, y), p.faint, fmt.Sprintf("%d more", len(keys)-i))
			return
		}
		radius := float32(5.5 * p.Scale)
		disc(p.img, p.img.Rect, float32(x)+radius, float32(y), radius, k.color, solid)
		p.write(image.Pt(x+p.px(legendInset), y), p.ink, shortened(k.name))
	}
}
