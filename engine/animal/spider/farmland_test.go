package spider_test

import (
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/animal/animaltest"
	"alma/engine/enginetest"
	"alma/engine/landscape/landtest"
)

// farmland is 3 ha with real crops and weather. Half of its run, where OneDigest restores it, is in July.
const farmland = `
run.length = "400 days"
site = { width = 200, height = 150, latitude = 56 }
weather.generated.years = 5
landscape.generated = { field_size = 0.5, woods = 0, pasture = 0, set_aside = 0, rough_grass = 0, hedges = 0, boundaries = 0, ponds = 0, road_spacing = 0, farmsteads = false }
`

var spray = landtest.Behavior("pesticide") + `with = "herbicide"`

func farm(t testing.TB, pesticide string, settings ...string) *engine.Project {
	text := farmland + landtest.Behavior("vegetation") + landtest.Behavior("farming") + pesticide + landtest.Behavior("spider")
	return enginetest.Parse(t, text+"spiders = 200", settings...)
}

func TestOneDigest(t *testing.T) {
	enginetest.OneDigest(t, farm(t, ""), 2, 7)
	enginetest.OneDigest(t, farm(t, spray, "site.edges=bounded", spider+"pesticide.lethal=40"))
}

func TestAPesticideCostsEggsAndLives(t *testing.T) {
	year := func(lethal, sterilising string) map[string]float64 {
		p := farm(t, spray, spider+"pesticide.lethal="+lethal, spider+"pesticide.sterilising="+sterilising)
		return animaltest.After(t, enginetest.Start(t, p, 1), 365)
	}
	harmless, deadly, sterile := year("1e9", "1e9"), year("1", "1e9"), year("1e9", "0.001")
	for name, value := range harmless {
		if strings.HasSuffix(name, "lost_to_pesticide") && value != 0 {
			t.Errorf("a harmless product has a %s of %v", name, value)
		}
	}
	if deadly["female lost_to_pesticide"] == 0 || sterile["egg sac lost_to_pesticide"] == 0 {
		t.Errorf("%v females were poisoned, and %v sacs spoilt", deadly["female lost_to_pesticide"], sterile["egg sac lost_to_pesticide"])
	}
	if most := harmless["juvenile count"]; deadly["juvenile count"] >= most || sterile["juvenile count"] >= most {
		t.Errorf("there are %v and %v juveniles, against %v", deadly["juvenile count"], sterile["juvenile count"], most)
	}
}

// abundance returns the mean number of juveniles and females in years 4 to 6 on 12 ha.
func abundance(t *testing.T, settings ...string) (mean float64) {
	const first, last = 3 * 365, 6 * 365
	sim := enginetest.Start(t, farm(t, "", append(settings, "run.length=6 years", "site.width=400", "site.height=300")...), 1)
	for day := first; day < last; day += 5 {
		now := animaltest.After(t, sim, day)
		mean += (now["juvenile count"] + now["female count"]) * 5 / (last - first)
	}
	t.Log(settings, mean)
	return mean
}

func TestStudyRefugesAndMixedCropsMatterMoreThanTheirArrangement(t *testing.T) {
	const refuges = "landscape.generated.rough_grass=0.1"
	mixed, withRefuges := abundance(t), abundance(t, refuges)
	if withRefuges < 1.1*mixed {
		t.Errorf("refuges give %v spiders, against %v without", withRefuges, mixed)
	}
	for _, crop := range []string{"WinterWheat", "SpringBarley"} {
		if alone := abundance(t, "behavior.farming.only_crop="+crop); alone > mixed {
			t.Errorf("%s alone gives %v spiders, and mixed crops %v", crop, alone, mixed)
		}
	}
	enginetest.Near(t, "another arrangement against the first", abundance(t, refuges, "landscape.generated.seed=2")/withRefuges, 1, 0.2)
	enginetest.Near(t, "30 times the start against the first", abundance(t, refuges, spider+"spiders=6000")/withRefuges, 1, 0.1)
}

func TestStudyTheExamplePersists(t *testing.T) {
	sim := enginetest.Start(t, enginetest.Open(t, "example:spider"), 2)
	for year := 1; year <= 20; year++ {
		if females := animaltest.After(t, sim, 365*year)["female count"]; females < 50 {
			t.Fatalf("year %d ends with %v females", year, females)
		}
	}
}

// BenchmarkSummer times May and June for a million spiders on 25 km².
func BenchmarkSummer(b *testing.B) {
	p := farm(b, "", "site.width=5000", "site.height=5000", "landscape.generated.field_size=5", spider+"spiders=1000000", spider+"order=fixed")
	enginetest.OnOneAndTwo(b, func(b *testing.B, threads int, timed func(*engine.Simulation)) {
		for b.Loop() {
			b.StopTimer()
			sim := enginetest.Start(b, p, threads)
			animaltest.After(b, sim, 120)
			timed(sim)
			b.StartTimer()
			animaltest.After(b, sim, 181)
		}
	})
}
