// Package picture draws maps and charts into images. It needs no display.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"

	"alma/engine/files"
)

// Size is the size of a picture in pixels, and the number of pixels to a unit of text and line.
type Size struct {
	Width, Height int
	Scale         float64
}

func (s Size) px(units float64) int { return int(math.Round(units * s.Scale)) }

func (s Size) blank() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, max(s.Width, 1), max(s.Height, 1)))
	fill(img, img.Rect, paper)
	return img
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	paper  = rgb(0xffffff)
	ground = rgb(0xf4f1e8)
	ink    = rgb(0x27302b)
	faint  = rgb(0x6b756f)
	rule   = rgb(0xe4e7e4)
)

// palette is Paul Tol's "muted" scheme, which stays distinct under the common colour blindnesses.
var palette = []color.RGBA{
	rgb(0xcc6677), rgb(0xddcc77), rgb(0x88ccee), rgb(0x117733), rgb(0x332288),
	rgb(0x44aa99), rgb(0x882255), rgb(0x999933), rgb(0xaa4499),
}

// SpeciesColor returns the colour of a project's nth species. Past the palette it repeats in shades.
func SpeciesColor(n int) color.RGBA {
	switch c := palette[n%len(palette)]; n / len(palette) % 3 {
	case 1:
		return mix(c, ink, 110)
	case 2:
		return mix(c, paper, 110)
	default:
		return c
	}
}

// mix moves from a towards b by a share out of 256.
func mix(a, b color.RGBA, share int32) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(int32(a) + (int32(b)-int32(a))*share>>8) }
	return color.RGBA{between(a.R, b.R), between(a.G, b.G), between(a.B, b.B), 0xff}
}

func fill(img *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

const textSize = 12

func sans(size font.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// pen writes text on an image.
type pen struct {
	Size
	img  *image.RGBA
	face xfont.Face
}

func newPen(img *image.RGBA, size Size) pen {
	face := font.DefaultCache.Lookup(sans(textSize), textSize)
	return pen{size, img, face.FontFace(72 * size.Scale)}
}

func (p pen) width(text string) int { return xfont.MeasureString(p.face, text).Ceil() }

// write puts text to the right of a point, centred on its height.
func (p pen) write(at image.Point, c color.RGBA, text string) {
	d := xfont.Drawer{Dst: p.img, Src: image.NewUniform(c), Face: p.face, Dot: fixed.P(at.X, at.Y+p.px(4))}
	d.DrawString(text)
}

// SavePNG writes a picture. If that fails, an earlier file is left whole.
func SavePNG(img image.Image, path string) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return err
	}
	return files.Replace(path, encoded.Bytes())
}
