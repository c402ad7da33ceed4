package app

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/project"
	"alma/engine/random"
)

// million is a crowd whose steps are short, so that the window has the most to keep up with.
func million(b *testing.B, settings ...string) *engine.Project {
	const key = "behavior.theoretical2."
	return enginetest.Open(b, "example:theoretical2", append(settings, key+"animals=1000000", key+"values=0", key+"births=1000", key+"order=fixed")...)
}

func current() (s status) {
	onUI(func() { s = window.run.current() })
	return s
}

// play runs a project at full speed on one engine thread.
func play(p *engine.Project) {
	onUI(func() {
		window.controls.speed.Value, window.threads = float64(len(paces)-1), 1
		window.show(newDocument(p.Clone(), "benchmark"))
	})
	for !current().ready {
		time.Sleep(10 * time.Millisecond)
	}
	time.Sleep(time.Second)
	onUI(window.runOrPause)
}

// BenchmarkOpen times a saved project from the order to open it until its first state is ready.
func BenchmarkOpen(b *testing.B) {
	for _, scale := range []int{1, 10} {
		side := func(metres float64) []string {
			metres = math.Round(metres * math.Sqrt(float64(scale)))
			return []string{fmt.Sprint("site.width=", metres), fmt.Sprint("site.height=", metres)}
		}
		for name, p := range map[string]*engine.Project{
			"forest":   enginetest.Open(b, "example:forest", side(1000)...),
			"tree map": mapped(b, 10_000*scale, side(300)),
			"skylark":  enginetest.Open(b, "example:skylark", append(side(3162), fmt.Sprint("behavior.skylark.birds=", 1000*scale))...),
		} {
			b.Run(fmt.Sprintf("%s/%d times", name, scale), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), "large.toml")
				for b.Loop() {
					b.StopTimer()
					p.Site.Width++ // or the last map would be used again
					enginetest.Must(b, project.Save(p, path))
					b.StartTimer()
					var before *document
					onUI(func() { before = window.doc; window.Open(path, false) })
					for opened := false; !opened; time.Sleep(5 * time.Millisecond) {
						onUI(func() { opened = window.doc != before && window.run.current().ready })
					}
				}
			})
		}
	}
}

// mapped is the example forest with so many trees listed in its project.
func mapped(b *testing.B, trees int, settings []string) *engine.Project {
	p := enginetest.Open(b, "example:forest", settings...)
	stand, draws := p.Section(forest.StandKind).Params.(*forest.Stand), random.Seed(1).Stream(0)
	adult := forest.MappedStage(slices.Index(forest.MappedStages, forest.Adult))
	for range trees {
		stand.Map = append(stand.Map, forest.MappedTree{
			Stage: adult, Height: math.NaN(), X: draws.Between(0, p.Site.Width), Y: draws.Between(0, p.Site.Height), Diameter: draws.Between(10, 40),
		})
	}
	return p
}

// BenchmarkFrames counts the maps shown during a run of a million, left alone and while zooming.
func BenchmarkFrames(b *testing.B) {
	for name, zoom := range map[string]float64{"still": 1, "zooming": 1.001} {
		b.Run(name, func(b *testing.B) {
			play(million(b))
			var shown, last image.Image
			frames, first := 0, current().Step
			for b.Loop() {
				time.Sleep(5 * time.Millisecond)
				onUI(func() { window.mapPanel.view.Zoom(zoom); shown = window.mapPanel.view.Picture.Image() })
				if shown != last {
					frames, last = frames+1, shown
				}
			}
			b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
			b.ReportMetric(float64(current().Step-first)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}

// BenchmarkPause times a real click from the mouse to the button's new label, among a million.
func BenchmarkPause(b *testing.B) {
	play(million(b))
	corner, _ := cornerAndSize(window.controls.run)
	// One xdotool takes all the orders, so that its own start is not timed.
	mouse := exec.Command("xdotool", "-")
	orders, err := mouse.StdinPipe()
	enginetest.Must(b, errors.Join(err, mouse.Start()))
	defer func() { enginetest.Must(b, errors.Join(orders.Close(), mouse.Wait())) }()
	answered := make(chan time.Time, 1)
	usual := window.controls.run.OnTapped
	onUI(func() { window.controls.run.OnTapped = func() { usual(); answered <- time.Now() } })
	defer onUI(func() { window.controls.run.OnTapped = usual })
	var waits []time.Duration
	for b.Loop() {
		time.Sleep(400 * time.Millisecond)
		began := time.Now()
		_, err := fmt.Fprintln(orders, "mousemove", int(corner.X)+20, int(corner.Y)+10, "mousedown 1 mouseup 1")
		enginetest.Must(b, err)
		waits = append(waits, (<-answered).Sub(began))
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "worst-ms")
}

// BenchmarkWatching compares a run in the window with the same run and its metrics without one.
func BenchmarkWatching(b *testing.B) {
	for name, p := range map[string]*engine.Project{
		"forest":  enginetest.Open(b, "example:forest", "site.width=500", "site.height=500"),
		"skylark": enginetest.Open(b, "example:skylark", "site.width=5000", "site.height=5000", "behavior.skylark.birds=2500"),
		"million": million(b, "run.length=200 days"),
	} {
		b.Run(name, func(b *testing.B) {
			var ratios []float64
			for b.Loop() {
				sim, began := enginetest.Start(b, p, 1), time.Now()
				for !sim.Done() {
					enginetest.Must(b, sim.Step(b.Context()))
					sim.Measure(nil)
				}
				unwatched := time.Since(began)
				play(p)
				for began = time.Now(); !current().over(); {
					time.Sleep(10 * time.Millisecond)
				}
				ratios = append(ratios, float64(time.Since(began))/float64(unwatched))
				time.Sleep(time.Second / 2)
			}
			slices.Sort(ratios)
			b.ReportMetric(100*(ratios[len(ratios)/2]-1), "%slower")
		})
	}
}
