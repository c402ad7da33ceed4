package farm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/landscape"
	"alma/engine/landscape/farm"
	"alma/engine/landscape/landtest"
	"alma/engine/landscape/vegetation"
)

var (
	field  = landtest.Strip{Habitat: "field", Width: 1}
	farmed = landtest.Behavior("vegetation") + landtest.Behavior("farming")
)

// barley returns a year of spring barley in steady weather, with the given rows as its plan.
func barley(t *testing.T, strips []landtest.Strip, rows ...string) *engine.Project {
	plans := `plans = [{ plan = "spring cereal", ` + strings.Join(rows, ` }, { plan = "spring cereal", `) + " }]"
	return enginetest.Parse(t, landtest.Strips(t, 1, strips...)+landtest.Steady+farmed+plans, "run.length=1 year",
		"behavior.farming.only_crop=SpringBarley", "behavior.vegetation.least_vigour=1", "behavior.vegetation.most_vigour=1")
}

func on(operation, day string) string {
	return fmt.Sprintf("operation = %q, from = %q, to = %[2]q", operation, day)
}

func fields(n int) []landtest.Strip { return slices.Repeat([]landtest.Strip{field}, n) }

// dates returns the days on which each polygon gets an operation.
func dates(t *testing.T, p *engine.Project, o landscape.Operation) map[int][]int {
	days := map[int][]int{}
	landtest.Watch(t, p, func(land *landscape.Land, date landscape.Date) {
		for i := range land.Polygons {
			if land.Work(i).Has(o) {
				days[i] = append(days[i], int(date))
			}
		}
	})
	return days
}

func TestHalfOfTheWaitingFieldsAreDoneEachFitDay(t *testing.T) {
	const n = 2000
	var onDay [3]float64
	for _, days := range dates(t, barley(t, fields(n), `operation = "plough", from = "1 Jan", to = "3 Jan"`), landscape.Plough) {
		if len(days) != 1 {
			t.Fatalf("a field was ploughed on the days %v", days)
		}
		onDay[days[0]] += 1.0 / n
	}
	for day, want := range []float64{0.5, 0.25, 0.25} {
		enginetest.Near(t, fmt.Sprint("the share on day ", day), onDay[day], want, 0.04)
	}
}

func TestWorkWaitsForFitWeatherUntilItsLastDay(t *testing.T) {
	const window, last = `from = "1 Mar", to = "31 Mar"`, 89
	for o, dryDays := range map[landscape.Operation]landscape.Date{landscape.Plough: 1, landscape.Harvest: 5, landscape.Herbicide: 1} {
		p := barley(t, fields(20), fmt.Sprintf("operation = %q, %s", o, window))
		for _, setting := range []string{"run.length=8 years", "weather.generated.years=8", "weather.generated.rain=630", "weather.generated.wind=5"} {
			enginetest.Must(t, p.Set(setting))
		}
		done := 0
		landtest.Watch(t, p, func(land *landscape.Land, date landscape.Date) {
			fit := o != landscape.Herbicide || land.Weather(date).Wind < 4.5
			for back := range dryDays {
				fit = fit && !land.Weather(date-back).Raining()
			}
			for i := range land.Polygons {
				if day := date.DayOfYear(); land.Work(i).Has(o) {
					if done++; day < 59 || day > last || day < last && !fit {
						t.Errorf("%v on day %d", o, date)
					}
				}
			}
		})
		enginetest.Near(t, fmt.Sprint("the number of times of ", o), float64(done), 8*20, 0)
	}
}

func TestRowsChooseTheirFields(t *testing.T) {
	const n = 1000
	strips := append(fields(n), landtest.Strip{Habitat: "field", Width: 1, Soil: 12})
	p := barley(t, strips, on("plough", "1 Feb")+`, on = "clay"`, on("roll", "2 Feb")+`, share = 0.25`,
		on("bale", "3 Feb")+`, on = "the others"`, on("swathe", "4 Feb")+`, on = "same as above"`, on("strigle", "5 Feb")+`, on = "organic"`)
	enginetest.Must(t, p.Set("run.length=40 days"))
	if ploughed := dates(t, p, landscape.Plough); len(ploughed) != 1 || ploughed[n] == nil {
		t.Errorf("ploughed: %v, want only the clay", ploughed)
	}
	rolled, baled, swathed := dates(t, p, landscape.Roll), dates(t, p, landscape.Bale), dates(t, p, landscape.Swathe)
	enginetest.Near(t, "the share rolled", float64(len(rolled))/n, 0.25, 0.05)
	for i := range strips {
		if (rolled[i] == nil) == (baled[i] == nil) || (baled[i] == nil) != (swathed[i] == nil) {
			t.Fatalf("field %d: rolled %v, baled %v, swathed %v", i, rolled[i], baled[i], swathed[i])
		}
	}
	if strigled := dates(t, p, landscape.Strigle); len(strigled) > 0 {
		t.Errorf("%d conventional fields were strigled", len(strigled))
	}
}

func TestOperationsChangeTheVegetation(t *testing.T) {
	const day = 151 // 1 June
	// Each is a factor on the height, biomass, weeds and insects of the field that is left alone.
	for operation, want := range map[string][4]float64{
		"stubble harrow": {0, 0, 0, -1}, "strigle": {0.05, 0.05, 0.05, 0.7}, "row cultivate": {0.5, 0.5, 0.5, 0.25},
		"herbicide": {1, 1, 0.05, 1}, "insecticide": {1, 1, 1, 0.36}, "cut": {-1, 0.2, 0.2, 0.4}, "harvest": {-1, 0.3 / 4.9, 1, 0.4},
	} {
		strips := []landtest.Strip{field, {Habitat: "field", Width: 1, Soil: 12}}
		p := barley(t, strips, on("sow", "1 Apr"), on(operation, "1 Jun")+`, on = "sand"`)
		enginetest.Must(t, p.Set("behavior.vegetation.weed_curve=1"))
		landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
			for i, values := range [][]float64{l.Height.V, l.Biomass.V, l.Weeds.V, l.Insects.V} {
				if date == day && want[i] >= 0 {
					enginetest.Near(t, fmt.Sprint(operation, ", factor ", i), values[0]/values[1], want[i], 1e-4)
				}
			}
			if date == day && want[0] < 0 {
				enginetest.Near(t, "the height after "+operation, l.Height.V[0], 10, 0)
			}
		})
	}
}

func TestASprayOpensTramlinesAndSparesTheMargin(t *testing.T) {
	const day = 151
	strips := []landtest.Strip{{Habitat: "field", Width: 9, Margin: 1}, {Habitat: "unsprayed margin", Width: 1}}
	p := barley(t, strips, on("sow", "1 Apr"), on("insecticide", "1 Jun"))
	enginetest.Must(t, p.Set("behavior.farming.scrapes=SpringBarley"))
	landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
		if open := date >= day && date < day+21; l.Tramlines.V[0] != open || l.Tramlines.V[1] || !l.Scrapes.V[0] {
			t.Fatalf("day %d: tramlines %v, scrapes %v", date, l.Tramlines.V, l.Scrapes.V)
		}
		if l.Work(1) != l.Work(0)&^landscape.Only(landscape.Insecticide) || date >= 90 && l.Height.V[0] != l.Height.V[1] {
			t.Fatalf("day %d: the margin does not follow its field", date)
		}
		if fewer := date >= day && date < day+28; date >= 90 && l.Insects.V[0] < l.Insects.V[1]-1e-9 != fewer {
			t.Fatalf("day %d: insects %v", date, l.Insects.V)
		}
	})
}

func TestCattleGrazeWhileThereIsEnough(t *testing.T) {
	strips := []landtest.Strip{field, {Habitat: "field", Width: 1, Soil: 12}}
	p := barley(t, strips, on("sow", "1 Mar"), `operation = "graze", from = "1 Jul", to = "31 Dec", rate = 8, on = "sand"`)
	grazed := 0
	landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
		if l.Work(0).Has(landscape.Graze) {
			grazed++
		}
		if date == 181 {
			enginetest.Near(t, "the first day's meal", l.Biomass.V[1]-l.Biomass.V[0], 1.5*8, 1e-9)
		}
		if date == 364 {
			enginetest.Near(t, "what is left", l.Biomass.V[0], 94, 6)
		}
	})
	if grazed < 30 || grazed >= 184 {
		t.Errorf("cattle grazed on %d days", grazed)
	}
}

func TestEachCropHoldsItsShareOfAFarm(t *testing.T) {
	rotation := `rotations = [{ name = "a", crops = "Oats" }, { name = "b", crops = "FodderBeet, WinterRape, SetAside, SetAside", permanent = "PermanentGrassGrazed 20" }]
		farms = [{ number = 0, rotation = "b" }]`
	p := enginetest.Parse(t, landtest.Strips(t, 1, fields(10)...)+landtest.Steady+farmed+rotation, "run.length=5 years")
	var history []string
	landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
		if date.DayOfYear() != 180 {
			return
		}
		counts := map[string]int{}
		for i := range l.Polygons {
			name := l.Crops[l.Crop.V[i]].Name
			if counts[name]++; l.Height.V[i] < 5 || l.Patchy.V[i] != (name == "SetAside" || name == "FodderBeet") {
				t.Errorf("day %d: %s is %v cm, patchy %v", date, name, l.Height.V[i], l.Patchy.V[i])
			}
		}
		if got := fmt.Sprint(counts); got != "map[FodderBeet:2 PermanentGrassGrazed:2 SetAside:4 WinterRape:2]" {
			t.Errorf("day %d: %s", date, got)
		}
		history = append(history, l.Crops[l.Crop.V[9]].Name)
	})
	if got := strings.Join(history, " "); !strings.Contains(strings.Repeat("FodderBeet WinterRape SetAside SetAside ", 2), got) {
		t.Errorf("a field grew %s", got)
	}
}

func TestAnyCropCanFollowAnyOther(t *testing.T) {
	var presets vegetation.Vegetation
	presets.Preset()
	crops := slices.DeleteFunc(presets.Crops, func(c vegetation.Crop) bool { return c.Curve == 0 })
	land := landtest.Strips(t, 1, field) + "[weather]\ngenerated.years = 5\n"
	p := enginetest.Parse(t, land+farmed, "run.length=4 years")
	enginetest.Property(t, func(r *rapid.T) {
		pair := []string{rapid.SampledFrom(crops).Draw(r, "one").Name, rapid.SampledFrom(crops).Draw(r, "other").Name}
		enginetest.Must(t, p.Set("behavior.farming.rotations.1.crops="+strings.Join(pair, ",")))
		var grown [4]string
		var tallest [4]float64
		landtest.Watch(t, p, func(l *landscape.Land, date landscape.Date) {
			if tallest[date/365] = max(tallest[date/365], l.Height.V[0]); date.DayOfYear() == 150 {
				grown[date/365] = l.Crops[l.Crop.V[0]].Name
			}
		})
		if grown[0] != grown[2] || grown[1] != grown[3] || !slices.Contains(grown[:], pair[0]) || !slices.Contains(grown[:], pair[1]) || slices.Min(tallest[:]) < 4 {
			r.Fatalf("the field grew %v to %v cm", grown, tallest)
		}
	})
}

func TestOrganicCropsAreNeverSprayed(t *testing.T) {
	p := enginetest.Parse(t, landtest.Strips(t, 1, fields(20)...)+landtest.Steady+farmed, "run.length=2 years", "behavior.farming.only_crop=DKOSpringBarley")
	if sprayed, strigled := dates(t, p, landscape.Herbicide), dates(t, p, landscape.Strigle); len(sprayed) > 0 || len(strigled) != 20 {
		t.Errorf("%d fields were sprayed and %d strigled", len(sprayed), len(strigled))
	}
}

func TestDaysAreReadAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{"15 Apr", " april 15 ", "15-APR", "15. April", "15th Apr", "Apr.15"} {
		var day farm.Day
		if err := day.UnmarshalText([]byte(text)); err != nil || day != 104 {
			t.Errorf("%q gives day %d, %v", text, day, err)
		}
	}
	for _, text := range []string{"4/5", "29 Feb", "0 Jan", "366 Jan", "15 Ma", "April", "15 Apr 2020", ""} {
		enginetest.Mentions(t, new(farm.Day).UnmarshalText([]byte(text)), "15 Apr")
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	land := landtest.Strips(t, 1, field, landtest.Strip{Habitat: "permanent pasture", Width: 1})
	for text, phrases := range map[string][]string{
		`rotations = [{ name = "a", crops = "Oats, SpringBarly" }]`:                                          {"farming.rotations.1.crops", `"SpringBarly"`, `did you mean "SpringBarley"`},
		`rotations = [{ name = "a", crops = "Oats" }, { name = "b", crops = "Oats", permanent = "Rice 5" }]`: {"farming.rotations.2.permanent", `"Rice"`},
		`plans = [{ plan = "sping cereal" }]`:                                                                {"farming.plans.1.plan", "no crop follows"},
		`only_crop = "Bananas"`:                                                                              {"farming.only_crop", `"Bananas"`},
		`scrapes = "Wheat"`:                                                                                  {"farming.scrapes", `"Wheat"`},
		`rotations = []`:                                                                                     {"farming.rotations", "add one"},
		`farms = [{ number = 3, rotation = "pigs" }]`:                                                        {"farming.farms.1.rotation", `"pig"`},
		`farms = [{ number = 3, rotation = "pig" }, { number = 3, rotation = "plant" }]`:                     {"farming.farms.2.number", "twice"},
		`plans = [{ plan = "ley" }]`:                                                                         {"PermanentGrassGrazed", `no plan "pasture"`},
		`plans = [{ plan = "ley", on = "the others" }]`:                                                      {"farming.plans.1.on", "none above"},
		`effects = [{ operation = "cut" }, { operation = "cut" }]`:                                           {"farming.effects.2.operation", "twice"},
		"plans = [" + strings.Repeat(`{ plan = "ley" }, `, 65) + "]":                                         {"farming.plans.65.plan", "more than 64"},
	} {
		enginetest.Mentions(t, engine.Check(enginetest.Parse(t, land+farmed+text)).Err(), phrases...)
	}
	wrongOrder := enginetest.Parse(t, land+landtest.Behavior("farming")+landtest.Behavior("vegetation"))
	enginetest.Mentions(t, engine.Check(wrongOrder).Err(), "Move Vegetation above it")
}

func TestOneDigest(t *testing.T) {
	enginetest.OneDigest(t, enginetest.Parse(t, farmed, "run.length=330 days", "site.width=800", "site.height=800",
		"landscape.start_up=0", "landscape.generated.field_size=0.1", "landscape.generated.farm_size=5"), 2)
}

func BenchmarkYear(b *testing.B) {
	for _, size := range []string{"5", "0.4"} {
		b.Run(size+" ha fields", func(b *testing.B) {
			p := enginetest.Parse(b, farmed, "run.length=1 year", "site.width=10000", "site.height=10000", "landscape.generated.field_size="+size)
			polygons := 0
			landtest.Watch(b, p, func(l *landscape.Land, _ landscape.Date) { polygons = len(l.Polygons) })
			for b.Loop() {
				enginetest.Run(b, p, 1)
			}
			b.ReportMetric(float64(polygons), "polygons")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*polygons*2*365), "ns/polygon-day")
		})
	}
}
