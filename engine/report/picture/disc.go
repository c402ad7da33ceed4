package picture

import (
	"image"
	"image/color"
	"math"
)

// look is the opacity, out of 256, of a disc's inside and of its darker rim.
type look struct{ inside, rim float32 }

var (
	solid   = look{inside: 256}
	hazy    = look{inside: 150}
	crowned = look{inside: 222, rim: 200}
	hollow  = look{rim: 200}
)

// disc draws a circle with smooth edges.
func disc(img *image.RGBA, clip image.Rectangle, x, y, radius float32, c color.RGBA, l look) {
	reach := radius + 0.5
	box := image.Rect(int(x-reach), int(y-reach), int(x+reach)+1, int(y+reach)+1).Intersect(clip)
	rimColor, core := mix(c, ink, 100), max(radius-1.5, 0)
	if l.rim == 0 || radius < 2 {
		rimColor, l.rim = c, max(l.inside, l.rim)
	}
	for py := box.Min.Y; py < box.Max.Y; py++ {
		dy := float32(py) + 0.5 - y
		row := img.Pix[img.PixOffset(box.Min.X, py):]
		for i := range box.Dx() {
			dx := float32(box.Min.X+i) + 0.5 - x
			switch squared := dx*dx + dy*dy; {
			case squared < core*core:
				blend(row[4*i:], c, int32(l.inside))
			case squared < reach*reach:
				depth := reach - float32(math.Sqrt(float64(squared)))
				inward := min(max(depth-1, 0), 1)
				opacity := (l.rim + (l.inside-l.rim)*inward) * min(depth, 1)
				blend(row[4*i:], mix(rimColor, c, int32(256*inward)), int32(opacity))
			}
		}
	}
}

func blend(pixel []uint8, c color.RGBA, opacity int32) {
	mixed := mix(color.RGBA{pixel[0], pixel[1], pixel[2], 0xff}, c, opacity)
	pixel[0], pixel[1], pixel[2] = mixed.R, mixed.G, mixed.B
}
