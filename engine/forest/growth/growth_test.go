package growth_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/forest/growth"
)

// sapling is 4 cm thick at 10 cm and 6 m tall, in 25 % light for one step of two years. On its
// height curve each cm of that diameter is 1.5 m.
const sapling = `species = ['Fir']
run.length = '2 years'
site = { width = 16, height = 16 }
allometry.sapling = { curve = 'linear', linear_slope = 2, linear_intercept = 0 }
trees.step = '2 years'
trees.map = [{ species = 'Fir', stage = 'sapling', x = 9, y = 1, diameter = 3 }]
[[behavior]]
id = 'light'
kind = 'constant-light'
apply = { seedling = 'all', sapling = 'all', adult = 'all' }
gli = 25
`

// grower writes a behavior for saplings, from its kind and values with semicolons between them.
func grower(values string) string {
	kind, rest, _ := strings.Cut(values, "; ")
	return fmt.Sprintf("[[behavior]]\nid = %q\nkind = %[1]q\napply = { sapling = 'all' }\n%s\n", kind, strings.ReplaceAll(rest, "; ", "\n"))
}

func grown(t *testing.T, text string, settings ...string) *forest.Trees {
	t.Helper()
	return enginetest.Run(t, enginetest.Parse(t, text, settings...), 1).Populations()[0].(*forest.Trees)
}

func member(trees *forest.Trees, name string) float64 { return float64(trees.Member(name).Floats()[0]) }

const resourceMap = "[[grid]]\nname = 'Resource'\nmembers = [{ name = 'Resource', type = 'float' }]\ncells = [{ x = 1, y = 0, member = 'Resource', value = '10' }]\n"

func TestEachEquationForDiameter(t *testing.T) {
	lognormal := func(cm float64) float64 { return 0.2 * math.Exp(-math.Pow(math.Log(cm/36), 2)/8) }
	for values, want := range map[string]float64{
		"constant-radial-growth; ring_width = 2":                                              0.8,
		"constant-area-growth; area_gain = 0.01":                                              0.5,
		"relative-growth; asymptote = 0.2; slope = 0.008":                                     4 * 0.21,
		"relative-growth; asymptote = 0.2; slope = 0.008; exponent = 0.5":                     2 * 0.21,
		"relative-growth; limit = 'ring width'; ring_width = 1":                               0.4,
		"relative-growth; limit = 'basal area'; area_gain = 0.01":                             0.5,
		"absolute-growth; asymptote = 2; slope = 0.08":                                        9 * 0.4,
		"absolute-growth; asymptote = 2; slope = 0.08; limit = 'ring width'":                  0.6,
		"double-resource-growth; asymptote = 0; influence = 0.02; slope = 0.008":              4 * 0.21,
		"linear-growth; diameter = { intercept = 1, slope = 0.04 }":                           0.8,
		"logistic-growth; diameter = { asymptote = 3, offset = 2.5, steepness = 0.1 }":        0.6,
		"shaded-linear-growth; diameter = { intercept = 1, slope = 1, shade_exponent = 0.5 }": 0.5 + 0.55,
		"size-logistic-growth; diameter = { intercept = 1, slope = 1, steepness = 0.1 }":      0.5 + 0.55,
		"lognormal-growth; diameter = { peak = 4, width = 2, shade_exponent = 1 }":            lognormal(4) + lognormal(4+lognormal(4)),
		"nci-growth; max_growth = 1; size = { effect = 'power', scale = 0.1, exponent = 1 }":  0.3 + 0.3225,
	} {
		for _, partner := range []string{"", "form = 'diameter only'\n" + grower("height-from-diameter")} {
			trees := grown(t, sapling+grower(values)+partner+resourceMap)
			enginetest.Near(t, values+partner+": diameter", trees.Diam10.At(0), 4+want, 1e-5)
			enginetest.Near(t, values+partner+": height", trees.Height.At(0), 6+1.5*want, 1e-5)
			enginetest.Near(t, values+partner+": growth", member(trees, "growth"), want/0.4, 1e-5)
		}
	}
}

func TestEachEquationForHeight(t *testing.T) {
	rings := grower("constant-radial-growth; form = 'diameter only'; ring_width = 5")
	for values, want := range map[string]float64{
		"linear-growth; form = 'height only'; height = { intercept = 5, slope = 1 }":                               0.6,
		"shaded-linear-growth; form = 'height only'; height = { intercept = 0, slope = 10, shade_exponent = 0.5 }": 0.2 + 0.25,
		"relative-height-growth; asymptote = 0.2; slope = 0.008":                                                   6 * 0.21,
		"relative-height-growth; asymptote = 5; slope = 0":                                                         29.999 - 6,
	} {
		for _, text := range []string{rings + grower(values), grower(values) + rings} {
			trees := grown(t, sapling+text)
			enginetest.Near(t, values+": height", trees.Height.At(0), 6+want, 1e-5)
			enginetest.Near(t, values+": diameter", trees.Diam10.At(0), 6, 1e-5)
		}
	}
}

func TestDiameterFollowsHeight(t *testing.T) {
	trees := grown(t, sapling+grower("diameter-from-height")+
		grower("shaded-linear-growth; form = 'height only'; height = { intercept = 0, slope = 15, shade_exponent = 0.5 }"))
	enginetest.Near(t, "height", trees.Height.At(0), 6.6, 1e-5)
	enginetest.Near(t, "diameter", trees.Diam10.At(0), 4.4, 1e-5)
	enginetest.Near(t, "growth", member(trees, "growth"), 1, 1e-5)
}

func TestASaplingThatBecomesAnAdultGrowsOnce(t *testing.T) {
	adults := strings.Replace(grower("constant-area-growth"), "sapling", "adult", 1)
	trees := grown(t, sapling+grower("constant-radial-growth; ring_width = 30")+adults)
	if trees.Stage.V[0] != forest.Adult || trees.DBH.V[0] != 12 {
		t.Errorf("%s has a DBH of %v, want an adult of 12", trees.Describe(0), trees.DBH.V[0])
	}
}

func TestSuppressionIsCountedAndSlowsGrowth(t *testing.T) {
	// Three years at a ring of 9 mm, which 25 % light gives, would kill 1 − 1/e of the trees.
	text := sapling + grower(fmt.Sprintf("absolute-growth; asymptote = 2; slope = 0.08; setback = 0.1; recovery = 0.05; "+
		"limit = 'ring width'; ring_width = 1; suppression = { mortality = %v, at_zero_growth = %v, decline = 0.1 }", 1-1/math.E, math.Exp(0.9)/3))
	for _, c := range []struct {
		light, years, before string
		yls, ylr             float64
	}{
		{"24", "4", "", 4, 0},
		{"26", "4", "", 0, 4},
		{"26", "2", "yls=8", 8, 2},
		{"24", "2", "yls=8; ylr=3", 2, 0},
		{"24", "2", "yls=19", 20, 0},
	} {
		trees := grown(t, text, "behavior.light.gli="+c.light, "run.length="+c.years+" years", "trees.map.1.members="+c.before)
		if yls, ylr := member(trees, "yls"), member(trees, "ylr"); yls != c.yls || ylr != c.ylr {
			t.Errorf("%+v: yls is %v and ylr %v", c, yls, ylr)
		}
	}
	trees := grown(t, text, "behavior.absolute-growth.limit=none", "behavior.light.gli=75", "trees.map.1.members=yls=8")
	enginetest.Near(t, "the ring after suppression", member(trees, "growth"), math.Pow(10, 1.5*math.Exp(-0.7))-1, 1e-5)
}

func TestNoiseHasItsMeanAndSpread(t *testing.T) {
	const count = 4000
	stand := strings.Replace(sapling, "trees.map", fmt.Sprintf("trees.densities = [{ species = 'Fir', from = 1, to = 2, per_hectare = %v }]\n#", count/0.0256), 1)
	for noise, want := range map[string][2]float64{
		"distribution = 'normal', deviation = 0.2":                         {0.9, 0.2},
		"distribution = 'heteroscedastic', intercept = -1, exponent = 0.5": {0.9, 0.2},
		"distribution = 'lognormal', deviation = 0.1":                      {math.Exp(0.905), math.Exp(0.905) * math.Sqrt(math.Expm1(0.01))},
	} {
		trees := grown(t, stand+grower("nci-growth; max_growth = 0.45; size.effect = 'none'; crowding.effect = 'none'; noise = { "+noise+" }"))
		var mean, square float64
		for _, mm := range trees.Member("growth").Floats() {
			cm := float64(mm) * 0.4
			mean, square = mean+cm/count, square+cm*cm/count
		}
		fourErrors := 4 * want[1] / math.Sqrt(count)
		enginetest.Near(t, noise+": mean", mean, want[0], fourErrors)
		enginetest.Near(t, noise+": spread", math.Sqrt(square-mean*mean), want[1], fourErrors)
	}
}

func TestMismatchedBehaviorsAreRefused(t *testing.T) {
	for text, phrase := range map[string]string{
		grower("linear-growth; form = 'diameter only'"):                   "nothing grows the height of Fir saplings",
		grower("height-from-diameter") + grower("linear-growth"):          "Fir saplings also need a behavior whose form is diameter only",
		grower("height-from-diameter") + grower("diameter-from-height"):   "would never grow",
		grower("linear-growth") + grower("logistic-growth"):               "both compute growth",
		grower("height-from-diameter") + grower("relative-height-growth"): "both compute height growth",
		grower("double-resource-growth; influence = 0.1"):                 `add a grid "Resource"`,
	} {
		enginetest.Mentions(t, engine.Check(enginetest.Parse(t, sapling+text)).Err(), phrase)
	}
	shrinking := enginetest.Parse(t, sapling+grower("linear-growth; diameter.intercept = -20"))
	enginetest.Mentions(t, enginetest.Start(t, shrinking, 1).Run(t.Context()), "step 1", "Fir sapling", "impossible")
}

func TestEachBehaviorRunsOnItsDefaultsToOneDigest(t *testing.T) {
	stand := strings.Replace(sapling, "trees.map", "trees.densities = [{ species = 'Fir', from = 1, to = 9, per_hectare = 2500 }]\n#", 1)
	for _, kind := range growth.Behaviors {
		text := stand + grower(kind.Name)
		switch kind.New().(growth.Grower).Grows() {
		case growth.DiameterOnly:
			text += grower("linear-growth; form = 'height only'")
		case growth.HeightOnly:
			text += grower("nci-growth; form = 'diameter only'; noise.distribution = 'normal'")
		}
		enginetest.OneDigest(t, enginetest.Parse(t, text, "run.length=4 years", "site.width=100", "site.height=100"), 4)
	}
}
