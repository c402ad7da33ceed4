package main

import (
	"image/gif"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alma/engine/enginetest"
)

func drawing(out string, flags ...string) []string {
	return slices.Concat([]string{"draw", "--out", out, "--dpi", "50"}, smallForest[1:], flags)
}

func TestAChartsTableHoldsTheValuesOfEachRun(t *testing.T) {
	dir := t.TempDir()
	alma(t, exitDone, drawing(filepath.Join(dir, "c.csv"), "--chart", "density_ha:sapling", "--against", "run.seed=2")...)
	table := read(t, dir, "c.csv")
	// At the start, 0.16 ha has 4 hemlocks, which are all saplings.
	if !strings.Contains(table, "\nseed 1,Hemlock,0,25\n") || !strings.Contains(table, "\nseed 2,Hemlock,10,") {
		t.Errorf("the table is\n%s", table)
	}
}

func TestAnAnimationHasAPictureForEachStep(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.GIF")
	alma(t, exitDone, drawing(path, "--color", "height", "--layer", "Quadrat GLI:GLI")...)
	film, err := gif.DecodeAll(strings.NewReader(read(t, path)))
	enginetest.Must(t, err)
	if len(film.Image) != 3 || slices.Equal(film.Image[0].Pix, film.Image[2].Pix) {
		t.Errorf("there are %d pictures, or they do not move", len(film.Image))
	}
	alma(t, exitBadInput, drawing(path)...)
}

func TestDrawingSaysWhatItCanDraw(t *testing.T) {
	out := filepath.Join(t.TempDir(), "a.png")
	for phrase, args := range map[string][]string{
		"density_ha:adult": drawing(out, "--chart", "density:adult"),
		`"height"`:         drawing(out, "--histogram", "hight"),
		".png .gif":        drawing("map.svg"),
		"5 × 4 cm":         drawing(out, "--width", "1"),
		"give --chart":     drawing(out, "--log"),
	} {
		if _, message := alma(t, exitBadInput, args...); !strings.Contains(message, phrase) {
			t.Errorf("alma %q said %q, want %q", args, message, phrase)
		}
	}
}
