package nci_test

import (
	"math"
	"testing"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/forest/climate"
	"alma/engine/forest/storm"
	"alma/engine/space"
)

var hectare = space.Plot{Width: 100, Height: 100, Torus: true}

func bell(z float64) float64 { return math.Exp(-z * z / 2) }

func TestEachEffectOnALoneTree(t *testing.T) {
	const compound = "size.a=0.5; size.b=-5; size.c=-2; size.d=2"
	for settings, want := range map[string]float64{
		"size.effect=lognormal; size.mode=40; size.width=-2":                                                                                  bell(math.Ln2 / 2),
		"size.effect=bounded lognormal; size.mode=60; size.width=1; size.smallest=30":                                                         bell(math.Ln2),
		"size.effect=shifted lognormal; size.mode=50; size.width=1; size.shift=5":                                                             bell(math.Ln2),
		"size.effect=power; size.scale=0.001; size.exponent=2":                                                                                0.4,
		"size.effect=power; size.scale=1; size.exponent=2":                                                                                    1,
		"size.effect=compound exponential; size.scaler=0.02; " + compound:                                                                     (1 - 0.5*math.Exp(-2)) * math.Exp(-0.32),
		"size.effect=height; size.height_a=0.5; size.height_b=-0.1":                                                                           1 - 0.5*math.Exp(-0.1*(30-28.65*math.Exp(-1.2))),
		"shading.effect=exponential; shading.coefficient=0.1; shading.exponent=0.5":                                                           math.Exp(-0.6),
		"shading.effect=power; shading.power=0.5; shading.threshold=11":                                                                       0.5,
		"shading.effect=power; shading.threshold=40":                                                                                          0,
		"nitrogen.effect=Gaussian; nitrogen.optimum=10; nitrogen.width=3":                                                                     bell(2),
		"precipitation.effect=Weibull; precipitation.optimum=1000; precipitation.width=100; precipitation.shape=3":                            math.Exp(-4),
		"precipitation.effect=Weibull; precipitation.measure=water deficit; precipitation.width=200":                                          bell(1),
		"temperature.effect=double logistic; temperature.low.floor=0.2; temperature.low.midpoint=280":                                         0.6,
		"precipitation.effect=double logistic; precipitation.high.floor=0; precipitation.high.midpoint=400; precipitation.high.steepness=2":   0.2,
		"precipitation.effect=two years; precipitation.this_year.optimum=1.8; precipitation.this_year.below=0.5":                              0.75,
		"temperature.effect=two years, locally adapted; temperature.adapted_last_year.above=0.4; temperature.adapted_this_year.site.peak=0.1": 0.3,
		"crowding.effect=standard; index.term=none; crowding.slope=8; crowding.gamma=-1":                                                      math.Exp(-0.4),
		"crowding.effect=standard": 1,
	} {
		got := effects(t, stand(t, hectare, []tree{{stage: "adult", diameter: 20}}, "light.gli=36", prefixed(settings)))
		enginetest.Near(t, settings, float64(got[0]), want, 1e-5)
	}
}

func TestInfestationActsOnlyOnTreesThatHaveIt(t *testing.T) {
	trees := []tree{{stage: "adult", diameter: 20}, {stage: "adult", diameter: 20, members: "years_infested=4"}}
	for settings, want := range map[string][2]float64{
		"infection.effect=by years; infection.slope=-0.5":                                                    {1, 1 - math.Ln2},
		"infection.effect=by years and size; infection.slope=0; infection.mode=10; infection.width=1":        {1, bell(math.Ln2)},
		"size.effect=lognormal by infestation; size.mode=20; size.infested.mode=15; size.infested.shift=10":  {1, bell(math.Ln2 / 1.5)},
		"size.effect=exponential by infestation; size.a=0; size.c=0; size.infested.a=0; size.infested.c=-25": {1, 1 / math.E},
	} {
		for i, got := range effects(t, stand(t, hectare, trees, prefixed(settings))) {
			enginetest.Near(t, settings, float64(got), want[i], 1e-5)
		}
	}
}

// crowded is a fir of 20 cm at the corner. Across the edges stand an oak of 40 cm 5 m off, a fir
// sapling of 5 cm 2 m off, a snag of 30 cm 4 m off, and a seedling of 1 cm 1 m off.
var crowded = []tree{
	{stage: "adult", diameter: 20}, {species: 1, stage: "adult", x: 97, y: 96, diameter: 40}, {stage: "sapling", x: 98, diameter: 5},
	{stage: "snag", y: 96, diameter: 30}, {stage: "seedling", x: 1, diameter: 1}, {stage: "adult", x: 11, diameter: 50},
}

func TestEachIndexAndCrowdingEquation(t *testing.T) {
	const oak, sapling, snag = 0.4 * 0.4 / 5, 0.05 * 0.05 / 2, 0.3 * 0.3 / 4
	const area, ratio = math.Pi * (0.2*0.2 + 0.025*0.025), (1600 + 25) / 2.0 / 400
	for settings, want := range map[string]float64{
		"index.lambda.Fir.Oak=0.5":                                                oak/2 + sapling,
		"index.lambda.Oak.Fir=0.5":                                                oak + sapling,
		"index.snags=true":                                                        oak + sapling + snag,
		"index.smallest.Fir=6":                                                    oak,
		"index.radius=5":                                                          oak + sapling,
		"index.radius=4.99":                                                       sapling,
		"index.term=with damage; index.full_damage=0":                             oak + sapling,
		"index.term=larger neighbours; index.radius=12":                           2,
		"index.term=basal area":                                                   area,
		"index.term=basal area; index.only_larger=true":                           math.Pi * 0.2 * 0.2,
		"index.term=with seedlings":                                               (oak+sapling)/0.75/0.75 + 0.01*0.01,
		"index.term=basal area and ratio; crowding.gamma=1":                       area * ratio,
		"index.term=basal area and ratio; index.sapling_radius=1":                 math.Pi * 0.2 * 0.2,
		"index.term=standard and ratio; crowding.gamma=1; index.reference_dbh=40": (oak + sapling) * ratio / 4,
		"index.term=temperature and ratio; index.warmth.optimum=270":              (oak + sapling) * bell(1),
		"crowding.gamma=1; crowding.steepness=2":                                  20 * (oak + sapling) * (oak + sapling),
		"crowding.effect=nested; crowding.gamma=1; crowding.steepness=2":          400 * (oak + sapling) * (oak + sapling),
		"crowding.effect=no size; crowding.gamma=1":                               oak + sapling,
		"crowding.effect=by temperature; crowding.optimum=290":                    (oak + sapling) * (1 - bell(2)),
	} {
		got := effects(t, stand(t, hectare, crowded, prefixed("crowding.effect=standard; crowding.slope=1; "+settings)))
		enginetest.Near(t, settings, -math.Log(float64(got[0])), want, 1e-5)
	}
}

func TestTheEffectOfTwoYearsRemembersTheLastStep(t *testing.T) {
	p := stand(t, hectare, crowded, prefixed("temperature.effect=two years; temperature.this_year.peak=0; "+
		"temperature.last_year.optimum=6.85; temperature.last_year.above=0.5"))
	p.AddBehavior(climate.TemperatureChangeKind, "warming")
	p.MoveBehavior(2, 0)
	enginetest.Must(t, p.Set("behavior.warming.rate=1"))
	p.Run.Length = 4 * clock.Year
	enginetest.Near(t, "the effect of the third year's 2 °C", float64(effects(t, p)[0]), 0.5/16, 1e-6)
	enginetest.OneDigest(t, p)
}

func TestImpossibleValuesAreRefused(t *testing.T) {
	for settings, phrases := range map[string][]string{
		"size.effect=lognormal; size.width.Oak=0":                        {"behavior.nci.size.width.Oak", "cannot be 0"},
		"index.term=temperature and ratio; index.warmth.width.Fir.Oak=0": {"index.warmth.width.Fir.Oak", "cannot be 0"},
		"index.radius=-1": {"index.radius.Fir", "at least 0"},
	} {
		enginetest.Mentions(t, engine.Check(stand(t, hectare, nil, prefixed(settings))).Err(), phrases...)
	}
	enginetest.Must(t, engine.Check(stand(t, hectare, nil, "nci.size.width=0")).Err())

	p := stand(t, hectare, nil, "nci.index.term=larger neighbours")
	p.Behavior("nci").Apply[0] = forest.Living
	enginetest.Mentions(t, engine.Check(p).Err(), "index.term", "which seedlings lack")

	undefined := stand(t, hectare, crowded, prefixed("size.effect=shifted lognormal; size.shift=-30"))
	enginetest.Mentions(t, enginetest.Start(t, undefined, 1).Run(t.Context()), "step 1", "Fir adult", "NaN")
}

func TestStormDamageWeakensATreeAndItsNeighbours(t *testing.T) {
	trees := []tree{{stage: "adult", diameter: 20, members: "stm_dmg=1000"}, {species: 1, stage: "adult", x: 5, diameter: 50, members: "stm_dmg=2000"}}
	p := stand(t, hectare, trees, prefixed("damage.effect=by degree; damage.medium=0.6; damage.full=0.2; crowding.effect=standard; "+
		"crowding.slope=1; index.term=with damage; index.medium_damage.Oak=0.5; index.full_damage.Fir=0.1"))
	for _, kind := range []*engine.Kind{storm.StormsKind, storm.DamageKind} {
		p.AddBehavior(kind, kind.Name)
	}
	got := effects(t, p)
	enginetest.Near(t, "the fir", float64(got[0]), 0.6*math.Exp(-0.1*0.5*0.5/5), 1e-6)
	enginetest.Near(t, "the oak", float64(got[1]), 0.2*math.Exp(-0.5*0.2*0.2/5), 1e-6)
}
