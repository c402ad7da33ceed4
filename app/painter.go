package app

import (
	"time"

	"fyne.io/fyne/v2"
)

const (
	frameInterval = time.Second / 25
	// chartInterval is longer, because a chart changes little in a frame and costs more than a map.
	chartInterval = time.Second / 5
)

// onUI is the one crossing from other goroutines. It waits, so the queue holds one call from each.
func onUI(do func()) { fyne.DoAndWait(do) }

// drawing makes a picture off the UI goroutine, and returns what shows it on it.
type drawing func() (show func())

// paint keeps the window in step with the run until it closes.
func (w *Window) paint() {
	tick := time.NewTicker(frameInterval)
	defer tick.Stop()
	var shows []func()
	var charted time.Time
	for {
		select {
		case <-w.ctx.Done():
			return
		case <-tick.C:
		}
		due := time.Since(charted) >= chartInterval
		if due {
			charted = time.Now()
		}
		var drawings []drawing
		onUI(func() {
			for _, show := range shows {
				show()
			}
			drawings = w.follow(due)
		})
		shows = shows[:0]
		for _, draw := range drawings {
			shows = append(shows, draw())
		}
	}
}

// follow shows the run's status and returns the pictures that are out of date.
func (w *Window) follow(chartsDue bool) []drawing {
	if w.run == nil {
		return nil
	}
	w.settle()
	s := w.run.current()
	w.reportFailure(s)
	if chartsDue || !s.playing {
		w.controls.show(s)
		w.inspector.follow(s)
	}
	drawings := w.mapPanel.follow()
	if chartsDue || !s.playing {
		drawings = append(drawings, w.charts.follow(s)...)
	}
	return drawings
}
