// Package widgets holds the parts of the window. They know parameters and pictures, but no model.
package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine/report/picture"
)

// Picture shows an image that is drawn elsewhere at the widget's size in pixels.
type Picture struct {
	widget.BaseWidget
	raster *canvas.Raster
	shown  image.Image
}

// NewPicture returns an empty picture.
func NewPicture(least fyne.Size) *Picture {
	p := &Picture{shown: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	p.raster = canvas.NewRaster(func(int, int) image.Image { return p.shown })
	p.raster.ScaleMode = canvas.ImageScalePixels // a widget may start between two pixels, which smoothing would blur
	p.raster.SetMinSize(least)
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Picture) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.raster) }

// Pixels returns the size to draw at on a canvas.
func (p *Picture) Pixels(c fyne.Canvas) picture.Size {
	width, height := c.PixelCoordinateForPosition(fyne.NewPos(p.Size().Width, p.Size().Height))
	const far = 1000
	perFar, _ := c.PixelCoordinateForPosition(fyne.NewPos(far, 0))
	return picture.Size{Width: width, Height: height, Scale: float64(perFar) / far, Dark: dark()}
}

func dark() bool {
	_, green, _, _ := theme.Color(theme.ColorNameBackground).RGBA()
	return green < 0x8000
}

// Image returns what is shown.
func (p *Picture) Image() image.Image { return p.shown }

// SetImage swaps an image in. It must not be changed afterwards.
func (p *Picture) SetImage(img image.Image) {
	p.shown = img
	p.raster.Refresh()
}
