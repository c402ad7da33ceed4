package picture

import (
	"fmt"
	"image"
	"math"
	"slices"

	"alma/engine"
	"alma/engine/space"
)

// View is the part of the plot that a map shows. The zero view fits all of it.
type View struct {
	// Magnified is how many times more than the fitting scale, less 1, and (X, Y) the centre.
	Magnified, X, Y float64
}

// Map is all that is needed to draw one.
type Map struct {
	*engine.Frame
	View
	HideIndividuals bool
	// Trail marks where something has been. Its last point is ringed.
	Trail []Point
}

// Point is a place on the plot.
type Point struct{ X, Y float64 }

// Projection relates the pixels of a drawn map to the plot.
type Projection struct {
	Area     image.Rectangle
	PerMetre float64
	// west and north are the metres at the area's top left corner.
	west, north float64
}

// Metres returns the point of the plot at a pixel.
func (p Projection) Metres(px, py float64) (x, y float64) {
	return p.west + (px-float64(p.Area.Min.X))/p.PerMetre, p.north - (py-float64(p.Area.Min.Y))/p.PerMetre
}

// Pixel is the inverse of Metres.
func (p Projection) Pixel(x, y float64) (px, py float64) {
	return float64(p.Area.Min.X) + (x-p.west)*p.PerMetre, float64(p.Area.Min.Y) + (p.north-y)*p.PerMetre
}

// Centre returns the point of the plot in the middle of the map.
func (p Projection) Centre() (x, y float64) {
	return p.Metres(float64(p.Area.Min.X+p.Area.Max.X)/2, float64(p.Area.Min.Y+p.Area.Max.Y)/2)
}

// project centres the view in a room, together with a legend on its right. It never shows past an edge.
func (v View) project(plot space.Plot, room image.Rectangle, legend int) Projection {
	room.Max.X -= legend
	perMetre := min(float64(room.Dx())/plot.Width, float64(room.Dy())/plot.Height) * (1 + v.Magnified)
	if perMetre <= 0 {
		return Projection{}
	}
	extent := image.Pt(max(1, min(room.Dx(), int(plot.Width*perMetre))), max(1, min(room.Dy(), int(plot.Height*perMetre))))
	corner := room.Min.Add(room.Size().Sub(extent).Div(2))
	width, height := float64(extent.X)/perMetre, float64(extent.Y)/perMetre
	return Projection{
		image.Rectangle{Min: corner, Max: corner.Add(extent)}, perMetre,
		max(0, min(v.X-width/2, plot.Width-width)), min(plot.Height, max(v.Y+height/2, height)),
	}
}

// Painter draws maps, and keeps what the next can use again. Use it from one goroutine at a time.
type Painter struct {
	lookup  cellLookup
	density []crowd
}

// Draw draws a map with north up, a legend and a scale bar.
func (painter *Painter) Draw(m Map, size Size) (*image.RGBA, Projection) {
	img := size.blank()
	if m.Frame == nil {
		return img, Projection{}
	}
	p, legend := newPen(img, size), m.legend(size)
	// The side is rounded up, so that the map holds still while names come and go.
	margin, notch := size.px(10), size.px(24)
	side := (max(p.legendWidth(legend.keys)+margin, size.px(118)) + notch - 1) / notch * notch
	// A legend that is too long takes a second column, if the plot leaves room for it.
	room, columns := img.Rect.Inset(margin), 1
	tall := len(legend.keys)*size.px(legendLine)+len(legend.ramps)*size.px(46)+size.px(46) > room.Dy()
	if fitted := (View{}).project(m.Plot, room, side+margin); tall && m.Magnified == 0 && room.Dx()-2*side-margin >= fitted.Area.Dx()*9/10 {
		columns = 2
	}
	at := m.project(m.Plot, room, columns*side+margin)
	if at.Area.Empty() {
		return img, at
	}
	painter.paint(p, m, at, legend)

	left := at.Area.Max.X + margin + margin/2
	top := min(at.Area.Min.Y, max(margin, (size.Height-size.px(260))/2))
	bottom := size.Height - top
	p.write(image.Pt(left, top+size.px(7)), p.faint, m.Now.Date(m.StepLength))
	list := image.Rect(left, top+size.px(20), size.Width, bottom-size.px(26))
	for _, r := range slices.Backward(legend.ramps) {
		list.Max.Y -= size.px(46)
		p.colorBar(image.Rect(left, list.Max.Y+size.px(19), left+side-margin, list.Max.Y+size.px(27)), r)
	}
	p.legend(list, legend.keys, columns, side)
	p.scaleBar(image.Pt(left, bottom), float64(side-margin)/at.PerMetre, at.PerMetre)
	return img, at
}

// Thumbnail draws a frame so that it fills a picture, without a legend.
func Thumbnail(f *engine.Frame, size Size) *image.RGBA {
	img, m := size.blank(), Map{Frame: f}
	perMetre := max(float64(size.Width)/f.Plot.Width, float64(size.Height)/f.Plot.Height)
	new(Painter).paint(newPen(img, size), m, Projection{img.Rect, perMetre, 0, float64(size.Height) / perMetre}, m.legend(size))
	return img
}

func (painter *Painter) paint(p pen, m Map, at Projection, legend mapLegend) {
	fill(p.img, at.Area.Inset(-1), p.rule)
	fill(p.img, at.Area, p.ground)
	if m.Raster != nil {
		painter.paintRaster(p.img, at, m.Raster, legend.ground)
	}
	for i, colors := range legend.layers {
		painter.paintLayer(p, m.Frame, at, m.Layers[i], colors)
	}
	for i, spot := range m.Trail {
		x, y := at.Pixel(spot.X, spot.Y)
		if i+1 < len(m.Trail) {
			disc(p.img, at.Area, float32(x), float32(y), float32(1.6*p.Scale), light.ink, hazy)
			continue
		}
		ring(p.img, at.Area, x, y, 9*p.Scale, 5*p.Scale, light.paper)
		ring(p.img, at.Area, x, y, 9*p.Scale, 2.2*p.Scale, light.ink)
	}
}

// scaleBar draws the longest round distance that fits, upwards from a bottom-left corner.
func (p pen) scaleBar(corner image.Point, longest, perMetre float64) {
	metres := engine.RoundStep(longest / 2.5)
	label := fmt.Sprintf("%g m", float32(metres))
	if metres >= 1000 {
		label = fmt.Sprintf("%g km", metres/1000)
	}
	fill(p.img, image.Rect(corner.X, corner.Y-p.px(3), corner.X+int(math.Round(metres*perMetre)), corner.Y), p.ink)
	p.write(corner.Sub(image.Pt(0, p.px(13))), p.ink, label)
}
