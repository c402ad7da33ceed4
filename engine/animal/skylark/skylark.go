package skylark

import (
	"slices"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/animal/life"
	"alma/engine/clock"
	"alma/engine/landscape"
	"alma/engine/landscape/meteo"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/sched"
)

// Kind is the skylark.
var Kind = &engine.Kind{
	Name: "skylark", Title: "Skylark", Family: animal.Family, New: engine.Make[Skylark], Needs: landscape.Needs,
	Doc: "Skylarks return in spring, take territories in open fields, pair, and raise broods on the insects that they " +
		"can reach. Tall or dense crops, bad weather and farm work decide how many young they rear.",
	Source: "Topping, Odderskær and Kahlert 2013, PLoS ONE 8: e65803, as the December 2023 source of ALMaSS has it",
	Checked: "With the 2020 rule for nest sites, breeding females and adults in seven scenarios lie within about a third of the 2020 ALMaSS program's; " +
		"the 2023 rule, which is the default, leaves far fewer where roads are dense.",
}

// Skylark is the population.
//
// Sweeps run on all threads. In one, a bird changes only itself and its own eggs or chicks; all
// else is an errand, settled in the order of execution.
type Skylark struct {
	animal.Manager
	Birds      int       `doc:"Number of each sex at the start" min:"0" max:"10000000" default:"6000"`
	FirstYear  FirstYear `doc:"Whether those birds only flock in the first year, as in ALMaSS, or return from a winter and breed" default:"breed"`
	Migration  Migration
	Territory  Territory
	Score      Scores
	Breeding   Breeding
	Eggs       Eggs
	Food       Food
	Chicks     Chicks
	FarmDeaths FarmDeaths
	Pesticide  life.Exposure

	members
	land    *landscape.Land
	estate  estate
	year    yearbook
	toll    *life.Toll
	today   conditions
	hazards [flying + 1]life.Hazards
	suitors sched.Lister[int32]
	// exposed says that the project has a pesticide.
	exposed bool
}

// conditions is what all birds meet on one day. It is worked out anew each morning.
type conditions struct {
	*meteo.Day
	date landscape.Date
	day  int
	// ease is the share of the food that the weather leaves within reach, and upkeep an adult's need in kcal.
	ease, upkeep float64
	// returns is set on 1 January only.
	returns [2][2]returnChances
}

// Setup implements engine.Part.
func (b *Skylark) Setup(s *engine.Setup) error {
	b.land = life.Inhabit(s).Land
	b.Pesticide.Attach(s)
	b.exposed, b.hazards = b.Pesticide.Active(), b.FarmDeaths.hazards()

	act := func(deed func(*animal.Agent)) animal.Phase { return animal.Phase{Act: deed} }
	var exposure animal.Phase
	if b.adultsAtRisk() {
		exposure = act(b.exposeAdult)
	}
	b.Manage(s, animal.Model{
		Every: clock.Day,
		Stages: []animal.LifeStage{
			clutch:       {Name: "clutch", BeginStep: act(b.meetFarmWork), EndStep: act(b.develop)},
			nestling:     {Name: "nestling", BeginStep: act(b.meetFarmWork), EndStep: act(b.eatAndGrow)},
			prefledgling: {Name: "prefledgling", BeginStep: act(b.meetFarmWork), EndStep: act(b.growUp)},
			male:         {Name: "male", BeginStep: act(b.tendTerritory), Step: act(b.roam), EndStep: exposure},
			female:       {Name: "female", Step: act(b.femaleDay), EndStep: exposure},
		},
		DoFirst: b.dawn, DoBefore: b.matchmake, Settle: b.settle, Renumber: b.estate.renumber,
		Measure: b.measure, Marks: b.marks, Legend: legend,
	})
	b.register(s, &b.Manager)
	b.toll = life.Tolled(s, &b.Manager, losses)
	b.Pesticide.Carry(s, &b.Manager, nestling, prefledgling, male, female)
	b.estate.land, b.estate.torus, b.estate.rules, b.estate.threads = b.land, s.Plot.Torus, &b.Territory, s.Threads()
	b.estate.shunned = make([]uint8, len(b.land.Polygons))
	s.Keep("territories", &b.estate)
	s.Keep("year", &b.year)
	return b.check()
}

func (b *Skylark) check() error {
	var problems param.Problems
	if b.Breeding.LastDay <= b.Breeding.FirstDay {
		problems = append(problems, param.Problemf("breeding.last_day", "it must come after the first day, which is %d", b.Breeding.FirstDay))
	}
	if b.Migration.LeavingDay < b.Breeding.LastDay {
		problems = append(problems, param.Problemf("migration.leaving_day",
			"the birds would leave before the last day of breeding, which is %d; make it later", b.Breeding.LastDay))
	}
	if b.Eggs.Threshold >= b.Eggs.Temperature {
		problems = append(problems, param.Problemf("eggs.threshold",
			"eggs would never develop; put it below their temperature of %v °C", b.Eggs.Temperature))
	}
	return problems.Err()
}

// Populate implements engine.Populator.
func (b *Skylark) Populate(t *engine.Tick) error {
	const ages = 5
	for _, sex := range []pop.Stage{male, female} {
		first, err := b.Scatter(t, sex, b.Birds)
		if err != nil {
			return err
		}
		for row := first; row < first+b.Birds; row++ {
			draws := t.Random.Stream(b.table.ID.V[row])
			b.makeAdult(row, &draws)
			b.years.V[row] = uint8(draws.Index(ages))
			if b.FirstYear == Breed {
				b.state.V[row] = wintering
			}
		}
	}
	return nil
}

func (b *Skylark) dawn(t *engine.Tick) error {
	date := b.land.Date(t.Now)
	weather := b.land.Weather(date)
	b.today = conditions{
		Day: weather, date: date, day: date.DayOfYear(),
		ease: b.Food.ease(weather), upkeep: 31.2 - 0.44*weather.Temperature,
	}
	b.year.day = int64(b.today.day)
	b.toll.Dawn(b.today.day)
	if b.today.day == 0 {
		return b.newYear(t)
	}
	if b.onlyFlocks() {
		return nil
	}
	return b.estate.survey(t.Pool, &b.Score, &b.Food)
}

// onlyFlocks reports whether no adult has any use for today's scores and food.
func (b *Skylark) onlyFlocks() bool {
	busy := func(row int32) bool { return b.state.V[row] != flocking }
	return !slices.ContainsFunc(b.List(male), busy) && !slices.ContainsFunc(b.List(female), busy)
}

func (b *Skylark) newYear(t *engine.Tick) error {
	b.year = yearbook{}
	clear(b.attempts.V)
	clear(b.began.V)
	clear(b.broods.V)
	b.today.returns = b.forecastReturns()
	return b.estate.layOut(t, &b.Score)
}
