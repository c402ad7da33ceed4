package light_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
)

func TestGLIByHand(t *testing.T) {
	snag := func(age string) forest.MappedTree {
		tree := adult(fir, 30, 30, 150, 8)
		tree.Stage, tree.Members = 3, forest.MemberValues{{Name: "snag_age", Value: age}}
		return tree
	}
	// A crown 10 m in radius, with its base 3 m above the seedling, fills the sky down to 17°.
	for name, c := range map[string]struct {
		over []forest.MappedTree
		want float64
	}{
		"in the open":         {nil, 100},
		"beside a seedling":   {[]forest.MappedTree{{X: 30, Y: 30.1, Diameter: 1, Height: 1.3}}, 100},
		"far from a tree":     {[]forest.MappedTree{adult(fir, 30, 55, 20, 20)}, 100},
		"under one crown":     {[]forest.MappedTree{adult(birch, 30, 30, 100, 8)}, 50},
		"under two":           {[]forest.MappedTree{adult(birch, 30, 30, 100, 8), adult(fir, 31, 30, 100, 8)}, 5},
		"under a young snag":  {[]forest.MappedTree{snag("5")}, 60},
		"under an older snag": {[]forest.MappedTree{snag("6")}, 80},
		"under an old snag":   {[]forest.MappedTree{snag("16")}, 90},
	} {
		p := planted(t, behavior("gli-light", everyTree), append([]forest.MappedTree{seedling(30, 30)}, c.over...), "sky.beam_fraction=0.5")
		enginetest.Near(t, "GLI "+name, float64(lightIn(t, p)[0]), c.want, 1e-3)
	}
}

func TestTheSunShinesFromTheEquator(t *testing.T) {
	beside := func(y float64, settings ...string) float32 {
		stand := []forest.MappedTree{seedling(30, 30), adult(fir, 30, y, 40, 25)}
		return lightIn(t, planted(t, behavior("gli-light", everyTree), stand, append(settings, "sky.beam_fraction=1")...))[0]
	}
	const treeToTheSouth, treeToTheNorth = 22, 38
	southern := []string{"site.latitude=-48", "sky.season_start=300", "sky.season_end=85"}
	turned := "behavior.gli-light.north=3.1416"
	for name, pair := range map[string][2]float32{
		"in the north":      {beside(treeToTheNorth), beside(treeToTheSouth)},
		"in the south":      {beside(treeToTheSouth, southern...), beside(treeToTheNorth, southern...)},
		"on a rotated plot": {beside(treeToTheSouth, turned), beside(treeToTheNorth, turned)},
	} {
		if pair[0] < 99.99 || pair[1] > 70 {
			t.Errorf("%s a tree leaves %v %% of the beam on its sunny side and %v %% on the other", name, pair[0], pair[1])
		}
	}
}

// paintedGLI paints each crown on an evenly bright sky, by angles and in double precision.
func paintedGLI(seen []sighting, sectors, bands int, minAngle float64) float64 {
	dark := int(math.Sin(minAngle) * float64(bands))
	sky := slices.Repeat([]float64{1}, sectors*(bands-dark))
	band := func(rise, run float64) int { return min(int(math.Sin(math.Atan2(rise, run))*float64(bands)), bands-1) }
	for _, s := range seen {
		distance, home := math.Hypot(s.east, s.north), int(s.bearing())*sectors/360
		if math.Atan2(s.top, distance-s.radius) < minAngle {
			continue
		}
		outside, turns, grazing := distance > s.radius, make([]float64, sectors), true
		for sector := range turns {
			if sector != home || !outside {
				turns[sector] = ((float64(sector)+0.5)*360/float64(sectors) - s.bearing()) * math.Pi / 180
			}
			grazing = grazing && outside && math.Abs(distance*math.Sin(turns[sector])) <= s.radius
		}
		for sector, turn := range turns {
			along, aside := distance*math.Cos(turn), distance*math.Sin(turn)
			if grazing {
				along = math.Abs(along)
			}
			if math.Abs(aside) > s.radius || outside && along < 0 || grazing && (home-sector+sectors)%sectors >= sectors/2 {
				continue
			}
			half := math.Sqrt(s.radius*s.radius - aside*aside)
			for b := max(band(s.base, along+half), dark); b <= band(s.top, max(along-half, 0)); b++ {
				sky[sector*(bands-dark)+b-dark] *= s.transmission
			}
		}
	}
	sum := 0.0
	for _, passes := range sky {
		sum += passes
	}
	return 100 * sum / float64(len(sky))
}

func TestGLIEqualsAPaintedSky(t *testing.T) {
	for _, c := range []struct {
		sectors, bands int
		angle          float64
		edges          string
	}{{18, 12, 0.785, "torus"}, {7, 5, 0.2, "torus"}, {36, 20, 0.5, "bounded"}} {
		sky := fmt.Sprintf("%s\ntaken_at = 'mid-crown'\nsectors = %d\nbands = %d\nmin_sun_angle = %v", everyTree, c.sectors, c.bands, c.angle)
		trees := treesOf(enginetest.Run(t, enginetest.Parse(t, site+mixedWood(150)+behavior("gli-light", sky), "site.width=43", "site.edges="+c.edges), 2))
		for row, got := range trees.Member("light").Floats() {
			enginetest.Near(t, fmt.Sprint(c, " ", trees.Describe(row)), float64(got), paintedGLI(sightings(t, trees, row), c.sectors, c.bands, c.angle), 1e-3)
		}
	}
}

func TestSlidingAStandRoundTheTorusChangesNoLight(t *testing.T) {
	enginetest.Property(t, func(r *rapid.T) {
		// An odd number of 64ths, so that no neighbour is equally far both ways round.
		side := func(name string) float64 { return float64(2*rapid.IntRange(300, 4000).Draw(r, name)+1) / 64 }
		width, height := side("width"), side("height")
		light := behavior("gli-light", anyFisheye(r))
		if rapid.Bool().Draw(r, "sail") {
			light = behavior("sail-light", everyTree+"\ndepth = "+rapid.SampledFrom([]string{"'crown'", "'whole tree'"}).Draw(r, "depth"))
		}
		settings := []string{fmt.Sprint("site.width=", width), fmt.Sprint("site.height=", height), "sky.beam_fraction=0.5", "sky.season_end=122"}
		stand := anyStand(r, width, height)
		before := lightIn(t, planted(t, light, stand, settings...))
		east, north := side("east"), side("north")
		for i := range stand {
			stand[i].X, stand[i].Y = math.Mod(stand[i].X+east, width), math.Mod(stand[i].Y+north, height)
		}
		for row, after := range lightIn(t, planted(t, light, stand, settings...)) {
			if math.Abs(float64(after-before[row])) > 1e-5*float64(before[row])+1e-7 {
				r.Fatalf("the light of tree %d went from %v to %v", row, before[row], after)
			}
		}
	})
}

func TestSnagsNeedTheirShade(t *testing.T) {
	p := enginetest.Parse(t, "species = ['Fir']\n"+behavior("gli-light", "apply = { snag = 'all' }"))
	enginetest.Mentions(t, engine.Check(p).Err(), "sky.snags.young.Fir", "the run has snags")
}
