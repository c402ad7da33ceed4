package skylark_test

import (
	"slices"
	"strconv"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/landscape"
	"alma/engine/param"
)

// meadow stands in for vegetation and farming: one sward everywhere, and work on one day.
type meadow struct {
	height, insects float64
	patchy          bool
	day             int
	work            landscape.Operations
	land            *landscape.Land
}

func (b *meadow) Setup(s *engine.Setup) error {
	b.land = landscape.Tend(s)
	s.Registers(landscape.Vegetation, engine.Anywhere)
	s.Registers(landscape.FarmWork, engine.Anywhere)
	return nil
}

func (b *meadow) Run(t *engine.Tick) error {
	l, day := b.land, b.land.Date(t.Now).DayOfYear()
	for polygon := range l.Polygons {
		l.Height.V[polygon], l.Insects.V[polygon], l.Patchy.V[polygon] = b.height, b.insects, b.patchy && day > 0
		if l.SetWork(polygon, 0); day == b.day {
			l.SetWork(polygon, b.work)
		}
	}
	return nil
}

var lush = meadow{height: 20, insects: 500}

// plain is open land where every day is dry and 20 °C, and only the test's own hazard kills.
const plain = `
run.length = "1 year"
site = { width = 600, height = 600, latitude = 56 }
weather.generated = { years = 1, temperature = 20, seasons = 0, spread = 0, rain = 0 }

[landscape]
start_up = 0
generated = { woods = 0, pasture = 0, set_aside = 0, rough_grass = 0, hedges = 0, boundaries = 0, ponds = 0, road_spacing = 0, streams = false, farmsteads = false }

[[behavior]]
id = "lark"
kind = "skylark"
birds = 40
first_year = "breed"
migration = { first_winter_death = 0, winter_death = 0 }
eggs.predation = 0
chicks = { predation = 0, later_predation = 0 }
`

func (b meadow) project(t testing.TB, settings ...string) *engine.Project {
	p := enginetest.Parse(t, plain, settings...)
	p.AddBehavior(&engine.Kind{Name: "meadow", Needs: landscape.Needs, New: func() engine.Part { fresh := b; return &fresh }}, "meadow")
	slices.Reverse(p.Behaviors)
	return p
}

// measure returns the present metrics by "stage metric".
func measure(sim *engine.Simulation) map[string]float64 {
	values := map[string]float64{}
	for _, s := range sim.Measure(nil) {
		values[s.Stage+" "+s.Metric.Name] = s.Value
	}
	return values
}

// bird is a row of animals.csv.
type bird map[string]string

func (b bird) number(member string) float64 {
	v, _ := param.ParseReal(b[member])
	return v
}

// birds returns the living by id.
func birds(sim *engine.Simulation) map[string]bird {
	larks, all := sim.Populations()[0], map[string]bird{}
	table := larks.Individuals()
	for row := range table.Len() {
		if !larks.Listed(row) {
			continue
		}
		b := bird{"stage": table.StageNames[table.Stage.V[row]]}
		for _, m := range table.Members() {
			if table.In(m.Scope, row) {
				b[m.Name()] = m.Text(row)
			}
		}
		all[strconv.FormatUint(table.ID.V[row], 10)] = b
	}
	return all
}

// runTo steps to the end of a day of the run, counted from 0.
func runTo(t testing.TB, sim *engine.Simulation, day int64) *engine.Simulation {
	for sim.StepsDone() <= day {
		enginetest.Must(t, sim.Step(t.Context()))
	}
	return sim
}

func expect(t *testing.T, values, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if got, measured := values[name]; !measured || got != value {
			t.Errorf("%s is %v, want %v", name, got, value)
		}
	}
}
