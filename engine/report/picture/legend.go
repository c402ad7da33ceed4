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

// legend lists as many keys as fit in an area.
func (p pen) legend(area image.Rectangle, keys []key) {
	line := min(p.px(legendLine), max(p.px(14), area.Dy()/max(len(keys), 1)))
	y := area.Min.Y
	for i, k := range keys {
		if y+2*line > area.Max.Y && i < len(keys)-1 {
			p.write(image.Pt(area.Min.X, y+line/2), p.faint, fmt.Sprintf("%d more", len(keys)-i))
			return
		}
		radius := float32(5.5 * p.Scale)
		disc(p.img, p.img.Rect, float32(area.Min.X)+radius, float32(y+line/2), radius, k.color, solid)
		p.write(image.Pt(area.Min.X+p.px(legendInset), y+line/2), p.ink, shortened(k.name))
		y += line
	}
}
