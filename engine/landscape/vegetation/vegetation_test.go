package vegetation_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/landscape"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/landtest"
	"alma/engine/landscape/vegetation"
)

// meadow returns natural grass, at 10 °C, that follows the given rows of a curve.
func meadow(t *testing.T, rows ...string) *engine.Project {
	curves := "weed_curve = 0\ncurves = [{ curve = 90, " + strings.Join(rows, " }, { curve = 90, ") + " }]"
	land := landtest.Strips(t, 1, landtest.Strip{Habitat: "natural grass", Width: 1})
	return enginetest.Parse(t, land+landtest.Steady+landtest.Behavior("vegetation")+curves, "run.length=1 year")
}

const (
	march = 59
	bare  = `phase = "March", from = -1`
)

func TestPlantsFollowTheSlopesOfTheirCurve(t *testing.T) {
	p := meadow(t, bare, `phase = "March", from = 0, height = 1`, `phase = "March", from = 45, height = 0.1`,
		`phase = "March", from = 102, height = 50`, `phase = "March", from = 104, height = -1`)
	// 1 March counts twice towards the sum, and the stretch from 102 to 104 is passed within a day.
	want := map[landscape.Date]float64{march: 10, march + 2: 30, march + 3: 35.5, march + 8: 40.5, march + 9: 40.9 - 6, march + 20: 0}
	landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
		if height, listed := want[date]; listed {
			enginetest.Near(t, fmt.Sprint("the height on day ", date), l.Height.V[0], height, 1e-9)
		}
	})
}

func TestWinterLeadsInAStraightLineToMarch(t *testing.T) {
	var heights []float64
	landtest.Watch(t, meadow(t, `phase = "March", from = 0`), func(l *landscape.Land, date landscape.Date) {
		if heights = append(heights, l.Height.V[0]); date == march {
			enginetest.Near(t, "the leaf area", l.LeafArea.V[0], 1.08, 0.108)
			enginetest.Near(t, "the height", l.Height.V[0], 4*l.LeafArea.V[0], 1e-9)
		}
	})
	for day := range march {
		enginetest.Near(t, fmt.Sprint("the height on day ", day), heights[day], heights[364]*float64(day+1)/march, 1e-9)
	}
}

func TestBiomassAndInsectsFollowFromLeavesAndLight(t *testing.T) {
	const june, shrinks = 151, 200
	p := meadow(t, `phase = "March", from = -1, leaf_area = 4, green = 1, height = 20`, `phase = "March", from = 0`,
		`phase = "March", from = 1420, leaf_area = -0.1`)
	var before float64
	landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
		biomass := l.Biomass.V[0]
		switch date {
		case june:
			enginetest.Near(t, "the gain", biomass-before, (1-math.Exp(-0.4))*l.Weather(date).Radiation*1.4*0.567, 1e-9)
			enginetest.Near(t, "the green biomass", l.GreenBiomass.V[0], biomass/4, 1e-9)
			enginetest.Near(t, "the density", l.Density.V[0], math.Round(biomass/21), 0)
			enginetest.Near(t, "the insects", l.Insects.V[0], 0.5*(10.725+0.8*biomass*(0.25+0.075)+2.53*20), 1e-9)
			enginetest.Near(t, "the digestibility", l.Digestibility.V[0], 0.8, 0)
		case shrinks:
			enginetest.Near(t, "the biomass left", biomass/before, 0.75, 1e-9)
		case shrinks + 3:
			enginetest.Near(t, "the leaf area, once below the green", l.LeafArea.V[0], 1.1, 1e-9)
		}
		before = biomass
	})
}

func TestEveryHabitatStaysWithinBoundsForDecades(t *testing.T) {
	var strips []landtest.Strip
	for _, name := range cover.Field.Choices() {
		strips = append(strips, landtest.Strip{Habitat: name, Width: 1})
	}
	behaviors := landtest.Behavior("vegetation") + landtest.Behavior("farming")
	patchy := []string{"natural grass", "field boundary", "roadside verge", "permanent set-aside", "tussocky pasture", "heath"}
	closed := []string{"hedge", "hedge bank", "marsh", "permanent pasture"}
	landtest.Watch(t, enginetest.Parse(t, landtest.Strips(t, 1, strips...)+behaviors, "run.length=30 years", "site.latitude=56"), func(l *landscape.Land, date landscape.Date) {
		for i, p := range l.Polygons {
			height, biomass, name := l.Height.V[i], l.Biomass.V[i], p.Habitat.String()
			if !(height >= 0 && height < 230 && biomass >= l.GreenBiomass.V[i]-1e-9 && biomass < 3000 && l.Weeds.V[i] < 20 && l.Insects.V[i] < 1500) {
				t.Fatalf("%s on day %d: %v cm, %v g, %v weeds, %v insects", name, date, height, biomass, l.Weeds.V[i], l.Insects.V[i])
			}
			if p.Habitat.Group() == cover.Water && height > 0 {
				t.Fatalf("%s is overgrown", name)
			}
			if open := slices.Contains(patchy, name); date == 500 && (open || slices.Contains(closed, name)) && (height < 5 || l.Patchy.V[i] != open) {
				t.Errorf("%s is %v cm, patchy %v", name, height, l.Patchy.V[i])
			}
		}
	})
}

func TestCropsOfOtherCountriesHaveStandIns(t *testing.T) {
	var b vegetation.Vegetation
	b.Preset()
	want := map[string]string{
		"DKSpringBarley": "SpringBarley", "DK_WinterWheat_CC": "WinterWheat", "DKOSpringOats": "OOats", "DEOats": "Oats",
		"NLBeetSpring": "SugarBeet", "OSBarleySilage": "OSpringBarleySilage", "FIOStarchPotato_North": "OPotatoesIndustry",
		"DKOLegume_Beans_CC": "OBroadBeans", "DEOrchard": "OrchardCrop", "DKGrassGrazed_Perm": "PermanentGrassGrazed",
		"PLFodderLucerne2": "CloverGrassGrazed1", "OSetAside": "SetAside", "winterwheat": "WinterWheat",
	}
	for _, s := range b.StandIns {
		want[s.Name] = s.Crop
	}
	for name, crop := range want {
		if i, err := b.FindCrop(name); err != nil || b.Crops[i].Name != crop {
			t.Errorf("%s is grown as %s, want %s; %v", name, b.Crops[i].Name, crop, err)
		}
	}
	for _, name := range []string{"DKBananas", "WinterWheatt", "XXSpringBarley", "Spring", "O", ""} {
		_, err := b.FindCrop(name)
		enginetest.Mentions(t, err, "no crop", name)
	}
}

func TestTheTableHasARowForEachDay(t *testing.T) {
	land := landtest.Strips(t, 1, landtest.Strip{Habitat: "pond", Width: 1}, landtest.Strip{Habitat: "mown grass strip", Width: 1})
	behaviors := landtest.Behavior("vegetation") + landtest.Behavior("farming") + landtest.Behavior("vegetation-table")
	rows := landtest.Results(t, enginetest.Parse(t, land+behaviors+"x = 1.5\ny = 0", "run.length=2 years"), "vegetation.csv")
	row := rows[365+122]
	if got := fmt.Sprintln(len(rows), row["year"], row["day"], row["crop"], row["height_cm"], row["operations"]); got != "730 2 122 MownGrass 10 cut\n" {
		t.Errorf("got %s", got)
	}
	enginetest.Mentions(t, engine.Check(enginetest.Parse(t, land+behaviors)).Err(), "vegetation-table.x", "off the map of 2 × 1 m")
}

func TestFaultsNameTheirPlace(t *testing.T) {
	enginetest.Mentions(t, engine.Check(meadow(t, `from = 50`, `from = 50`)).Err(), "curves.2.from", "rising order")
	enginetest.Mentions(t, engine.Check(meadow(t, `from = -1, height = -3`)).Err(), "curves.1.from", "start values")
	for setting, phrases := range map[string][]string{
		"curves.1.curve=91":        {"habitats.", "NaturalGrass grows by curve 90"},
		"weed_curve=99":            {"weed_curve", "lack number 99"},
		"least_vigour=2":           {"least_vigour", "above most_vigour"},
		"crops.2.name=Oats":        {"crops.10.name", "two crops"},
		"habitats.1.habitat=heath": {"heath is listed twice"},
	} {
		p := meadow(t, bare)
		enginetest.Must(t, p.Set("behavior.vegetation."+setting))
		enginetest.Mentions(t, engine.Check(p).Err(), phrases...)
	}
}
