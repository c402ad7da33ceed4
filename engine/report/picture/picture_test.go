package picture_test

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
	"alma/engine/report/picture"
	"alma/engine/space"
)

var (
	count  = &engine.Metric{Name: "count", Title: "Population", Unit: "animals"}
	adults = picture.Subject{Metric: count, Stage: "adult"}
	screen = picture.Size{Width: 600, Height: 400, Scale: 1}
)

// waves records two species for some days. The second dies out on day 50.
func waves(days int) *picture.History {
	h := &picture.History{Length: clock.Span(days) * clock.Day}
	for day := range days {
		h.Record(clock.Span(day)*clock.Day, []engine.Sample{
			{Series: engine.Series{Species: "=Vole", Stage: "adult", Metric: count}, Value: 100 + 50*math.Sin(float64(day))},
			{Series: engine.Series{Species: "Stoat", Stage: "adult", Metric: count}, Value: float64(max(0, 50-day))},
		})
	}
	return h
}

func TestEveryFormAndFormatTakesAnExtinction(t *testing.T) {
	starts := map[string]string{".png": "\x89PNG", ".svg": "<?xml", ".pdf": "%PDF", ".csv": "run,series,"}
	for _, days := range []int{1, 1000} {
		for _, form := range []picture.Form{picture.Lines, picture.Stacked, picture.Bars} {
			for i, extension := range picture.ChartFormats {
				chart := waves(days).Chart(adults)
				chart.Form, chart.Log = form, i%2 == 0
				encoded, err := chart.Encode(extension, screen)
				if err != nil || !bytes.HasPrefix(encoded, []byte(starts[extension])) {
					t.Errorf("%d days in form %d as %s begin %.10q (%v)", days, form, extension, encoded, err)
				}
			}
		}
	}
}

func TestATableHasEveryValueOfTheShownLinesAsText(t *testing.T) {
	chart := waves(1000).Until(899 * clock.Day).Chart(adults)
	chart.Hidden = []string{"Stoat"}
	encoded, err := chart.Encode(".csv", screen)
	enginetest.Must(t, err)
	if lines := slices.Collect(strings.Lines(string(encoded))); len(lines) != 901 || lines[1] != ",'=Vole,0,100\n" {
		t.Errorf("there are %d lines, from %q", len(lines), lines[1])
	}
}

func TestAFigureHasItsSizeAndResolution(t *testing.T) {
	encoded, err := waves(10).Chart(adults).Encode(".png", picture.Paper(12.7, 7.62, 200))
	enginetest.Must(t, err)
	img, err := png.Decode(bytes.NewReader(encoded))
	enginetest.Must(t, err)
	if size := img.Bounds().Size(); size.X != 1000 || size.Y != 600 || !bytes.Contains(encoded, []byte("pHYs\x00\x00\x1e\xc2")) {
		t.Errorf("it has %v pixels, or not 7,874 to a metre", size)
	}
	enginetest.Mentions(t, picture.Paper(1000, 1000, 1200).Check(), "million pixels")
}

func frameOf(marks ...engine.Mark) *engine.Frame {
	var ids []uint64
	for row := range uint64(len(marks)) {
		ids = append(ids, 11+row)
	}
	return &engine.Frame{
		StepLength: clock.Day, Plot: space.Plot{Width: 100, Height: 100},
		Layers: []engine.Layer{{Species: []string{"Oak", "Ash"}, Marks: slices.Values(marks), IDs: ids}},
	}
}

func TestAZoomedMapDrawsAndPicksWhereThingsStand(t *testing.T) {
	m := picture.Map{View: picture.View{Magnified: 3, X: 20, Y: 80}, Frame: frameOf(
		engine.Mark{X: 20, Y: 80, Row: 0},
		engine.Mark{X: 21, Y: 80, Radius: 5, Row: 1, Species: 1, Symbol: engine.Disc},
		engine.Mark{X: 25, Y: 88, Row: 2},
	)}
	img, at := new(picture.Painter).Draw(m, screen)
	if px, py := at.Pixel(25, 88); img.RGBAAt(int(px), int(py)) != picture.SpeciesColor(0) {
		t.Errorf("the pixel (%v, %v) does not show the animal there", px, py)
	}
	if got := m.Pick(20.1, 80, 1); len(got) != 2 || got[0].ID != 12 || got[1].ID != 11 {
		t.Errorf("a click finds %+v, want the crown and then what is under it", got)
	}
}

func TestACrowdIsShadedByItsDensity(t *testing.T) {
	var marks []engine.Mark
	for n := range 200_000 {
		// Every other one stands in the western tenth, which is then far more crowded.
		marks = append(marks, engine.Mark{X: float32(math.Mod(float64(n)*0.7548776, 1)) * float32(10+90*(n%2)), Y: float32(math.Mod(float64(n)*0.5698403, 1)) * 100})
	}
	img, at := new(picture.Painter).Draw(picture.Map{Frame: frameOf(marks...)}, screen)
	green := func(x float64) uint8 { px, py := at.Pixel(x, 50); return img.RGBAAt(int(px), int(py)).G }
	if west, east := green(5), green(60); west+20 > east {
		t.Errorf("the crowded west has a green of %d and the east %d", west, east)
	}
}

func BenchmarkChart(b *testing.B) {
	for _, days := range []int{100, 100_000} {
		b.Run(fmt.Sprint("step ", days), func(b *testing.B) {
			h := waves(days)
			for b.Loop() {
				h.Chart(adults).Draw(picture.Size{Width: 350, Height: 270, Scale: 1}, false)
			}
		})
	}
}
