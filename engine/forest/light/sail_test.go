package light_test

import (
	"fmt"
	"math"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/forest"
)

func sinDegrees(angle int) float64 { return math.Sin(float64(angle) * math.Pi / 180) }

// diffuseBetween is the share of diffuse light in one column between two rows. Its integral is sin².
func diffuseBetween(bottom, top int) float64 {
	return (sinDegrees(top)*sinDegrees(top) - sinDegrees(bottom)*sinDegrees(bottom)) / 359
}

func TestSailLightByHand(t *testing.T) {
	open := 1 - 360*diffuseBetween(29, 90)
	// Seen from 10 m away, the top is at 63.4°, the base at 43.5° and the edges 16.7° to each side.
	stand := []forest.MappedTree{seedling(30, 30), adult(birch, 30, 40, 30, 21)}
	for setting, want := range map[string]float64{
		"depth=whole tree": open + 0.5*34*diffuseBetween(29, 63),
		"depth=crown":      open + 0.5*34*diffuseBetween(42, 63),
		"reach=9.9":        open,
		"min_sun_angle=64": 1 - 360*diffuseBetween(63, 90),
	} {
		p := planted(t, behavior("sail-light", everyTree), stand, "behavior.sail-light."+setting)
		enginetest.Near(t, "the shade with "+setting, float64(lightIn(t, p)[0]), want, 1e-6)
	}
}

// paintedShade paints each sail on the squares of a sky without sun.
func paintedShade(seen []sighting, wholeTree bool) float64 {
	const lowest, reach = 29, 15
	var stopped [90][360]float64
	degrees := func(rise, run float64) float64 { return math.Atan2(rise, run) * 180 / math.Pi }
	for _, s := range seen {
		distance, bottom := math.Hypot(s.east, s.north), lowest
		if !wholeTree {
			bottom = max(lowest, int(degrees(s.base, distance))-1)
		}
		middle, half := math.Floor(s.bearing()), degrees(s.radius, distance)
		for row := bottom; row < int(degrees(s.top, distance)) && distance <= reach; row++ {
			for column := int(middle-half+360) - 1; column < int(middle+half+360); column++ {
				square := &stopped[row][column%360]
				*square = 1 - (1-*square)*s.transmission
			}
		}
	}
	shade := 1.0
	for row := lowest; row < 90; row++ {
		share := diffuseBetween(row, row+1)
		for _, square := range &stopped[row] {
			shade -= (1 - square) * share
		}
	}
	return shade
}

func TestSailLightEqualsAPaintedSky(t *testing.T) {
	for _, depth := range []string{"whole tree", "crown"} {
		sail := behavior("sail-light", fmt.Sprintf("%s\ntaken_at = 'mid-crown'\ndepth = %q", everyTree, depth))
		trees := treesOf(enginetest.Run(t, enginetest.Parse(t, site+mixedWood(150)+sail, "site.width=21"), 2))
		for row, got := range trees.Member("light").Floats() {
			enginetest.Near(t, depth+", "+trees.Describe(row), float64(got), paintedShade(sightings(t, trees, row), depth != "crown"), 1e-6)
		}
	}
}

func TestSailLightIsFiniteUnderAnySun(t *testing.T) {
	stand := []forest.MappedTree{seedling(30, 30), adult(fir, 30, 30.01, 30, 21), adult(fir, 30, 30, 30, 21)}
	for _, latitude := range []string{"-90", "-75", "0", "15", "90"} {
		p := planted(t, behavior("sail-light", everyTree), stand, "site.latitude="+latitude, "sky.beam_fraction=0.5", "sky.season_start=170", "sky.season_end=175")
		if shade := lightIn(t, p); !(shade[0] > shade[1] && shade[0] < 1) {
			t.Errorf("at latitude %s the shade is %v", latitude, shade)
		}
	}
}

func TestASailOverheadCanBeSkipped(t *testing.T) {
	open := 1 - 360*diffuseBetween(29, 90)
	// A rise of 20 m is at 89° from 0.349 m away.
	for distance, skipped := range map[float64]bool{0.34: true, 0.36: false} {
		stand := []forest.MappedTree{seedling(30, 30), adult(birch, 30, 30+distance, 30, 21)}
		shade := func(skip string) float64 {
			return float64(lightIn(t, planted(t, behavior("sail-light", everyTree+"\nskip_overhead = "+skip), stand))[0])
		}
		want := shade("false")
		if want < open+0.1 {
			t.Errorf("a neighbour %g m away gives a shade of only %g", distance, want)
		}
		if skipped {
			want = open
		}
		enginetest.Near(t, fmt.Sprint("the shade from ", distance), shade("true"), want, 1e-6)
	}
}

func TestTheMidnightSunCanBeSkipped(t *testing.T) {
	// At 70° north the sun first stays up on day 141, and sets again on day 205.
	shade := func(end, skip string) float32 {
		return lightIn(t, planted(t, behavior("sail-light", everyTree), []forest.MappedTree{seedling(30, 30)},
			"site.latitude=70", "sky.beam_fraction=0.5", "sky.season_start=135", "sky.season_end="+end, "sky.skip_midnight_sun="+skip))[0]
	}
	if spring, summer := shade("145", "true"), shade("160", "true"); spring != summer || summer <= shade("160", "false") {
		t.Errorf("the shade is %g until day 145 and %g until day 160, or %g with the midnight sun", spring, summer, shade("160", "false"))
	}
}
