package app

import (
	"context"
	"image"
	"time"

	"fyne.io/fyne/v2"

	"alma/engine"
	"alma/engine/report/picture"
	"alma/widgets"
)

const (
	frameInterval = time.Second / 30
	// chartInterval is longer, because a chart changes little in a frame and costs more than a map.
	chartInterval = time.Second / 8
)

// onUI is the one crossing from other goroutines. It waits, so the queue holds one call from each.
func onUI(do func()) { fyne.DoAndWait(do) }

// mapScene and chartScene are all that decides a picture. One is drawn again when its scene changes.
type mapScene struct {
	frame       *engine.Frame
	size        picture.Size
	individuals bool
}

type chartScene struct {
	run     *runner
	step    int64
	subject picture.Subject
	size    picture.Size
}

// drawing is a picture to be made off the UI goroutine.
type drawing struct {
	into *widgets.Picture
	draw func() *image.RGBA
	made *image.RGBA
}

// paint keeps the window in step with the run until the context ends.
func (w *Window) paint(ctx context.Context) {
	tick := time.NewTicker(frameInterval)
	defer tick.Stop()
	var drawings []drawing
	var charted time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		withCharts := time.Since(charted) >= chartInterval
		if withCharts {
			charted = time.Now()
		}
		onUI(func() {
			for _, d := range drawings {
				d.into.SetImage(d.made)
			}
			drawings = w.follow(withCharts)
		})
		for i := range drawings {
			drawings[i].made = drawings[i].draw()
		}
	}
}

// follow shows the run's status and returns the pictures that are out of date.
func (w *Window) follow(withCharts bool) []drawing {
	if w.run == nil {
		return nil
	}
	w.settle()
	s := w.run.current()
	w.controls.show(s)
	w.reportFailure(s)
	drawings := w.mapPanel.follow(w.run)
	if withCharts && s.ready {
		drawings = append(drawings, w.charts.follow(w.run, s)...)
	}
	return drawings
}
