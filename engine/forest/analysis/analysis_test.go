package analysis_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
)

const stand = `species = ['Pine', 'Oak']
run.length = '10 years'
trees.map = [
  { species = 'Pine', stage = 'adult', x = 1, y = 1, diameter = 20, height = 16 },
  { species = 'Oak', stage = 'adult', x = 5, y = 1, diameter = 30, height = 20 },
  { species = 'Oak', stage = 'adult', x = 9, y = 1, diameter = 10, height = 12 },
]
`

func behavior(kind, values string) string {
	return fmt.Sprintf("[[behavior]]\nid = %q\nkind = %[1]q\napply = { adult = 'all' }\n%s\n", kind, values)
}

func member(sim *engine.Simulation, name string) []float32 {
	return sim.Populations()[0].Individuals().Member(name).Floats()
}

// ofThePine returns a measurement at step 0.
func ofThePine(t *testing.T, kind, name, values string) float64 {
	t.Helper()
	return float64(member(enginetest.Start(t, enginetest.Parse(t, stand+behavior(kind, values)), 1), name)[0])
}

func TestAgesStartFromTheMapOrAsUnknown(t *testing.T) {
	sim := enginetest.Start(t, enginetest.Parse(t, stand+behavior("tree-age", ""), "trees.map.2.members=tree_age=80"), 1)
	_, err := sim.Populations()[0].(*forest.Trees).Create(forest.Tree{Stage: forest.Adult, Diameter: 12})
	enginetest.Must(t, err)
	enginetest.Must(t, sim.Run(t.Context()))
	if ages := member(sim, "tree_age"); !slices.Equal(ages, []float32{10010, 90, 10010, 10}) {
		t.Errorf("the ages are %v", ages)
	}
}

func TestAStemWithoutTaperIsACylinderWithAPointedLastSegment(t *testing.T) {
	const cylinder = "segment_length = 2\ntaper = { a0 = 1, a1 = 1, a2 = 0, b1 = 0, b2 = 0, b3 = 0, b4 = 0, b5 = 0, b6 = 0 }\n"
	for values, want := range map[string]float64{
		"":                    15 * forest.BasalArea(20),
		"stump_height = 50":   14.75 * forest.BasalArea(20),
		"stump_height = 1600": 0,
		"top_diameter = 19":   14 * forest.BasalArea(20),
		"top_diameter = 21":   0,
		"bark = { constant = 1, linear = 1.1, square = 0.01 }": 15 * forest.BasalArea(27),
	} {
		enginetest.Near(t, "the volume with "+values, ofThePine(t, "stem-volume", "volume", cylinder+values), want, 1e-6)
	}
}

// kozak sums the segments of the pine one by one, with the default taper.
func kozak(segment, stump, thinnest float64) (volume float64) {
	const d, h = 20.0, 16.0
	diameter := func(at float64) float64 {
		z := at / h
		q := 1 - math.Cbrt(z)
		x := q / (1 - math.Cbrt(1.3/h))
		return 0.843 * math.Pow(d, 1.008) * math.Pow(h, 0.031) *
			math.Pow(x, 0.32*math.Pow(z, 4)-0.62/math.Exp(d/h)+0.607*math.Pow(x, 0.1)+1.404/d+0.068*math.Pow(h, q)-0.439*x)
	}
	for at := stump; at < h && diameter(min(at+segment, h)) >= thinnest; at += segment {
		top := min(at+segment, h)
		volume += (forest.BasalArea(diameter(at)) + forest.BasalArea(diameter(top))) / 2 * (top - at)
	}
	return volume
}

func TestVolumeIsTheSumOfItsSegments(t *testing.T) {
	for _, segment := range []float64{0.002, 0.05, 0.3, 1.7, 20} {
		for _, limits := range [][2]float64{{0, 0}, {0.3, 0}, {0, 2}, {0.3, 10}, {0, 18.5}} {
			values := fmt.Sprintf("segment_length = %v\nstump_height = %v\ntop_diameter = %v", segment, 100*limits[0], limits[1])
			want := kozak(segment, limits[0], limits[1])
			enginetest.Near(t, "the volume with "+values, ofThePine(t, "stem-volume", "volume", values), want, 1e-5*want)
		}
	}
}

func TestEachBiomassEquation(t *testing.T) {
	const a, b, c, d, e, x = 0.5, 0.2, 1.5, 0.1, 0.7, 20.0
	for i, kg := range []float64{
		math.Pow(10, a+b*math.Log10(math.Pow(x, c))),
		math.Exp(a + b*x + c*math.Log(math.Pow(x, d))),
		math.Exp(a + b*math.Log(x) + c*(d+e*math.Log(x))),
		a + b*x + c*math.Pow(x, d),
		a + b*x + c*x*x + d*x*x*x,
		a * math.Exp(b+c*math.Log(x)+d*x),
		a + b*math.Pow(x, c)/(math.Pow(x, c)+d),
		math.Pow(100, a+b*math.Log10(x)),
		a * math.Pow(x, b),
	} {
		values := fmt.Sprintf("equation = %d\na = %v\nb = %v\nc = %v\nd = %v\ne = %v", i+1, a, b, c, d, e)
		enginetest.Near(t, fmt.Sprint("equation ", i+1), ofThePine(t, "biomass", "biomass", values), kg/1000, kg*1e-9)
	}
}

func TestBiomassUnitsAndCorrection(t *testing.T) {
	for values, tonnes := range map[string]float64{
		"correction = 3":                        0.02,
		"correction = 3\ncorrected = true":      0.06,
		"dbh_unit = 'mm'\nbiomass_unit = 'g'":   0.0002,
		"dbh_unit = 'in'\nbiomass_unit = 'lb'":  7.88 * 0.000454,
		"dbh_unit = 'mm'\nsize = 'DBH squared'": 40,
	} {
		enginetest.Near(t, "the biomass with "+values, ofThePine(t, "biomass", "biomass", "a = 1\nb = 1\n"+values), tonnes, tonnes*1e-6)
	}
}

func TestCarbonIsTotalledAndPricedBySpecies(t *testing.T) {
	sim := enginetest.Run(t, enginetest.Parse(t, stand+behavior("biomass", "a = 100\nb = 1")+behavior("carbon", "share = { Pine = 50, Oak = 25 }\nprice = 30")), 1)
	enginetest.Near(t, "the larger oak's carbon", float64(member(sim, "carbon")[1]), 0.75, 1e-6)
	for name, want := range map[string]float64{"carbon_0": 1, "carbon_1": 1, "value_0": 30, "value_1": 30} {
		enginetest.Near(t, name, float64(sim.Grid("Carbon Value").Members.Find(name).Floats()[0]), want, 1e-5)
	}
}

func TestBadMeasurementsAreExplained(t *testing.T) {
	enginetest.Mentions(t, engine.Check(enginetest.Parse(t, stand+behavior("carbon", ""))).Err(), "Add biomass by dimension analysis")
	enginetest.Mentions(t, engine.Check(enginetest.Parse(t, stand+behavior("biomass", "equation = 10"))).Err(), "equation.Pine", "from 1 to 9")
	for _, bad := range []string{behavior("biomass", "a = -1"), behavior("biomass", "b = 300"), behavior("stem-volume", "bark.constant = -50")} {
		sim, err := engine.Build(enginetest.Parse(t, stand+bad), engine.Options{Threads: 1})
		enginetest.Must(t, err)
		enginetest.Mentions(t, sim.Start(t.Context()), "Pine adult 1", "check the species' values")
	}
}

func TestMeasurementsHaveOneDigest(t *testing.T) {
	const many = "trees.densities = [{ species = 'Oak', from = 10, to = 60, per_hectare = 2500 }]\nsite = { width = 100, height = 100 }\n"
	enginetest.OneDigest(t, enginetest.Parse(t, stand+many+behavior("constant-radial-growth", "")+behavior("tree-age", "")+
		behavior("stem-volume", "")+behavior("biomass", "")+behavior("carbon", "")), 2)
}
