package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"alma/engine"
)

// Map draws a frame with north up, a legend and a scale bar. Over a grid, crowns are outlines.
func Map(f *engine.Frame, size Size, individuals bool) *image.RGBA {
	img := size.blank()
	if f == nil {
		return img
	}
	p := newPen(img, size)
	var keys []key
	for _, layer := range f.Layers {
		for _, name := range layer.Species {
			keys = append(keys, key{name, SpeciesColor(len(keys))})
		}
	}
	margin, side := size.px(10), max(p.legendWidth(keys), size.px(96))
	v := fit(f, img.Rect.Inset(margin), side+2*margin)
	if v.area.Empty() {
		return img
	}
	scale := v.draw(img, f, size, individuals)

	left := v.area.Max.X + 2*margin
	top := min(v.area.Min.Y, max(margin, (size.Height-size.px(260))/2))
	bottom := size.Height - top
	p.write(image.Pt(left, top+size.px(7)), faint, f.Now.Date(f.StepLength))
	legend := image.Rect(left, top+size.px(22), size.Width, bottom-size.px(30))
	if f.Raster != nil {
		legend.Max.Y -= size.px(34)
		p.colorBar(image.Rect(left, legend.Max.Y+size.px(4), left+side, legend.Max.Y+size.px(13)), scale)
	}
	if individuals {
		p.legend(legend, keys)
	}
	p.scaleBar(image.Pt(left, bottom), float64(side)/v.perMetre, v.perMetre)
	return img
}

// Thumbnail draws a frame so that it fills a picture, without a legend.
func Thumbnail(f *engine.Frame, size Size) *image.RGBA {
	img := size.blank()
	v := view{img.Rect, max(float64(size.Width)/f.Plot.Width, float64(size.Height)/f.Plot.Height)}
	v.draw(img, f, size, true)
	return img
}

// view is where the plot lies in a picture.
type view struct {
	area     image.Rectangle
	perMetre float64
}

// fit centres the plot in a room, together with a legend on its right.
func fit(f *engine.Frame, room image.Rectangle, legend int) view {
	perMetre := min(float64(room.Dx()-legend)/f.Plot.Width, float64(room.Dy())/f.Plot.Height)
	if perMetre <= 0 {
		return view{}
	}
	extent := image.Pt(max(1, int(f.Plot.Width*perMetre)), max(1, int(f.Plot.Height*perMetre)))
	corner := room.Min.Add(room.Size().Sub(extent).Sub(image.Pt(legend, 0)).Div(2))
	return view{image.Rectangle{Min: corner, Max: corner.Add(extent)}, perMetre}
}

func (v view) draw(img *image.RGBA, f *engine.Frame, size Size, individuals bool) (scale ramp) {
	fill(img, v.area.Inset(-1), rule)
	fill(img, v.area, ground)
	if f.Raster != nil {
		scale = v.paintRaster(img, f.Raster)
	}
	first := 0
	for _, layer := range f.Layers {
		if individuals {
			v.paintLayer(img, f, layer, first, float32(size.Scale))
		}
		first += len(layer.Species)
	}
	return scale
}

func (v view) paintLayer(img *image.RGBA, f *engine.Frame, layer engine.Layer, firstSpecies int, unit float32) {
	perMetre := float32(v.perMetre)
	// Dots shrink as they crowd, so that they cover about a fifth of the plot at most.
	dot := min(3*unit, max(0.6, float32(math.Sqrt(0.06*float64(v.area.Dx()*v.area.Dy())/float64(len(layer.Marks))))))
	width, height := float32(f.Plot.Width), float32(f.Plot.Height)
	for _, m := range layer.Marks {
		radius, l := max(m.Radius*perMetre, 0.7*unit), crowned
		switch m.Symbol {
		case engine.Dot:
			radius, l = dot, solid
		case engine.Speck:
			radius, l = 0.6*unit, hazy
		case engine.Ring:
			l = hollow
		case engine.Disc:
			if f.Raster != nil {
				l = hollow
			}
		}
		c := SpeciesColor(firstSpecies + int(m.Species))
		for _, x := range images(m.X, m.Radius, width, f.Plot.Torus) {
			for _, y := range images(m.Y, m.Radius, height, f.Plot.Torus) {
				disc(img, v.area, float32(v.area.Min.X)+x*perMetre, float32(v.area.Max.Y)-y*perMetre, radius, c, l)
			}
		}
	}
}

// images returns a coordinate, and its twin across a torus if the crown reaches over the edge.
func images(at, radius, side float32, torus bool) []float32 {
	switch {
	case torus && at < radius:
		return []float32{at, at + side}
	case torus && at > side-radius:
		return []float32{at, at - side}
	}
	return []float32{at}
}

// ramp maps the range of a grid's values to colours.
type ramp struct{ low, high float32 }

// viridis is five stops of the colour scale by van der Walt and Smith.
var viridis = []color.RGBA{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)}

func rampColor(share float32) color.RGBA {
	position := share * float32(len(viridis)-1)
	stop := min(int(position), len(viridis)-2)
	return mix(viridis[stop], viridis[stop+1], int32(256*(position-float32(stop))))
}

func (v view) paintRaster(img *image.RGBA, r *engine.Raster) ramp {
	scale := ramp{float32(math.Inf(1)), float32(math.Inf(-1))}
	for _, value := range r.Values {
		if finite(value) {
			scale = ramp{min(scale.low, value), max(scale.high, value)}
		}
	}
	spread := max(float64(scale.high)-float64(scale.low), 1e-30)
	for py := v.area.Min.Y; py < v.area.Max.Y; py++ {
		y := (float64(v.area.Max.Y-py) - 0.5) / v.perMetre
		for px := v.area.Min.X; px < v.area.Max.X; px++ {
			if value := r.Values[r.Cells.CellAt((float64(px-v.area.Min.X)+0.5)/v.perMetre, y)]; finite(value) {
				img.SetRGBA(px, py, rampColor(float32((float64(value)-float64(scale.low))/spread)))
			}
		}
	}
	return scale
}

func finite(v float32) bool { return v >= -math.MaxFloat32 && v <= math.MaxFloat32 }

func (p pen) colorBar(bar image.Rectangle, scale ramp) {
	if scale.low > scale.high {
		p.write(image.Pt(bar.Min.X, bar.Max.Y), faint, "no values yet")
		return
	}
	for x := bar.Min.X; x < bar.Max.X; x++ {
		fill(p.img, image.Rect(x, bar.Min.Y, x+1, bar.Max.Y), rampColor(float32(x-bar.Min.X)/float32(bar.Dx())))
	}
	high, y := fmt.Sprintf("%.3g", scale.high), bar.Max.Y+p.px(9)
	p.write(image.Pt(bar.Min.X, y), ink, fmt.Sprintf("%.3g", scale.low))
	p.write(image.Pt(bar.Max.X-p.width(high), y), ink, high)
}

// scaleBar draws the longest round distance that fits, upwards from a bottom-left corner.
func (p pen) scaleBar(corner image.Point, longest, perMetre float64) {
	metres := math.Pow10(int(math.Floor(math.Log10(longest))))
	for _, factor := range []float64{5, 2} {
		if metres*factor <= longest {
			metres *= factor
			break
		}
	}
	label := fmt.Sprintf("%g m", metres)
	if metres >= 1000 {
		label = fmt.Sprintf("%g km", metres/1000)
	}
	fill(p.img, image.Rect(corner.X, corner.Y-p.px(3), corner.X+int(metres*perMetre), corner.Y), ink)
	p.write(corner.Sub(image.Pt(0, p.px(13))), ink, label)
}
