package app

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"alma/widgets"
)

// inBackground works off the UI goroutine, and then finishes on it. If the work takes long, a
// dialog shows its progress and lets the user give up. The work reports shares from 0 to 1, or none.
func (w *Window) inBackground(title string, work func(ctx context.Context, progress func(share float64)) (finish func())) {
	const unnoticed, refresh = 300 * time.Millisecond, 200 * time.Millisecond
	ctx, cancel := context.WithCancel(w.ctx)
	var thousandths atomic.Int64
	finished := make(chan func(), 1)
	w.whenStarted(func() { finished <- work(ctx, func(share float64) { thousandths.Store(int64(1000 * share)) }) })

	bar, busy := widget.NewProgressBar(), widget.NewActivity()
	d := dialog.NewCustom(title, "Cancel", container.NewStack(container.NewCenter(busy), bar), w)
	d.SetOnClosed(func() { cancel(); busy.Stop() })
	w.whenStarted(func() {
		for wait := unnoticed; ; wait = refresh {
			select {
			case <-ctx.Done():
				return
			case finish := <-finished:
				onUI(func() {
					if ctx.Err() == nil {
						d.Hide()
						finish()
					}
				})
				cancel()
				return
			case <-time.After(wait):
			}
			onUI(func() {
				bar.SetValue(float64(thousandths.Load()) / 1000)
				widgets.Reveal(bar, bar.Value > 0)
				if widgets.Reveal(busy, bar.Value == 0); wait == unnoticed {
					busy.Start()
					d.Resize(fyne.NewSize(480, 150))
					d.Show()
				}
			})
		}
	})
}
