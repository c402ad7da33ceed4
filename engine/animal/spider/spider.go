package spider

import (
	"time"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/animal/life"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/landscape"
	"alma/engine/landscape/cover"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/random"
	"alma/engine/sched"
)

// Kind is the money spider.
var Kind = &engine.Kind{
	Name: "spider", Title: "Money spider", Family: animal.Family, New: engine.Make[Spider], Needs: landscape.Needs,
	Doc: "Female money spiders grow and lay as fast as warmth and insects allow. Farm work kills many, crowding checks the rest, " +
		"and they balloon on light winds, which soon fills an emptied field again.",
	Source:  "The constants of ALMaSS of February 2020, for the model of Thorbek and Topping 2005, doi 10.1007/s10526-004-1114-8; the rules around them are partly inferred",
	Checked: "Against development times and published patterns only. The 2020 ALMaSS program reports no spiders.",
}

const (
	eggSac pop.Stage = iota
	juvenile
	female
	stages
)

var stageNames = [stages]string{"egg sac", "juvenile", "female"}

// Spider is the population, of females only.
//
// A spider changes only itself, and meets the others through the morning's count of its square, so
// all of a day runs on all threads.
type Spider struct {
	animal.Manager
	Spiders    int `doc:"Number of females at the start" min:"0" max:"50000000" default:"50000"`
	Eggs       Eggs
	Growth     Growth
	Laying     Laying
	SacSizes   SacSizes
	Food       Food
	Crowding   Crowding
	Moving     Moving
	Ballooning Ballooning
	Deaths     Deaths
	FarmWork   FarmWork
	Pesticide  life.Exposure

	members
	land  life.Terrain
	toll  *life.Toll
	crowd crowd
	fates [stages]fate
	today conditions
}

type members struct {
	table       *pop.Table
	development life.Development
	state       *column.Of[activity]
	food        *column.Of[diet]
	badDays     *column.Of[uint8]
	// eggs is those in a sac, and laid those of a female's life.
	age, eggs, laid *column.Of[uint16]
	polygon         *column.Of[int32]
}

// conditions is what all spiders meet on one day. It is worked out anew each morning.
type conditions struct {
	// progress is a day's development by stage and food.
	progress [stages][diets]float64
	sacSize  uint16
	active   bool
	breeze   breeze
	hatching random.Key
	// firstBorn is the row of the first that is born today.
	firstBorn int
}

// Setup implements engine.Part.
func (b *Spider) Setup(s *engine.Setup) error {
	b.land = life.Inhabit(s)
	b.Pesticide.Attach(s)
	living := animal.Phase{Act: b.live}
	m := &b.Manager
	b.Manage(s, animal.Model{
		Every: clock.Day,
		Stages: []animal.LifeStage{
			eggSac:   {Name: stageNames[eggSac], BeginStep: animal.Phase{Act: b.incubate}},
			juvenile: {Name: stageNames[juvenile], BeginStep: living},
			female:   {Name: stageNames[female], BeginStep: living},
		},
		DoFirst: b.dawn, DoBefore: b.spreadHatchlings, Born: b.born, Measure: b.measure, Marks: b.marks, Legend: legend,
	})
	b.members = members{
		table:       b.Individuals(),
		state:       animal.Worded(s, m, "state", func(a activity) string { return activityNames[a] }, juvenile, female),
		age:         animal.Member[uint16](s, m, "age_days", juvenile, female),
		development: life.Develops(s, m, eggSac, juvenile, female),
		food:        animal.Worded(s, m, "food", func(d diet) string { return dietNames[d] }, juvenile, female),
		badDays:     animal.Member[uint8](s, m, "bad_days", juvenile, female),
		eggs:        animal.Member[uint16](s, m, "eggs", eggSac),
		laid:        animal.Member[uint16](s, m, "eggs_laid", female),
		polygon:     column.Builtin[int32](&b.Individuals().Set, "polygon"),
	}
	b.Pesticide.Carry(s, m, eggSac, juvenile, female)
	b.toll, b.fates = life.Tolled(s, m, causes), b.FarmWork.fates(&b.Deaths)
	s.Note(b.crowd.lay(s.Plot, b.Crowding.Square))
	return b.check()
}

func (b *Spider) check() error {
	var problems param.Problems
	if f := b.Food; f.Poor > f.Fair || f.Fair > f.Rich {
		problems = append(problems, param.Problemf("food.fair", "it must lie between poor, which is %v, and rich, which is %v", f.Poor, f.Rich))
	}
	if b.Ballooning.Longest < b.Ballooning.Shortest {
		problems = append(problems, param.Problemf("ballooning.longest", "it must be at least the shortest, which is %v m", b.Ballooning.Shortest))
	}
	if b.Ballooning.LastDay < b.Ballooning.FirstDay {
		problems = append(problems, param.Problemf("ballooning.last_day", "it must not come before the first day, which is %d", b.Ballooning.FirstDay))
	}
	return problems.Err()
}

var hostile = life.Only(cover.Water, cover.Road, cover.Built, cover.Bare, cover.Wood)

// astray reports whether a polygon is land on which no spider can live.
func (b *Spider) astray(polygon int) bool { return hostile.Has(b.land.Group(polygon)) }

// Populate implements engine.Populator. The first females hatched in the late summer before.
func (b *Spider) Populate(t *engine.Tick) error {
	const youngest, oldest = 0.25, 0.5 // shares of the lifespan
	sites := b.land.Sites(func(polygon int) bool { return !b.astray(polygon) })
	if sites.Area() == 0 && b.Spiders > 0 {
		return param.Problemf("spiders", "the map has only water, roads, woods and bare or built land, where none can live; add fields or grass")
	}
	first, err := b.Scatter(t, female, b.Spiders)
	if err != nil {
		return err
	}
	const rowsPerPiece = 1024
	return t.Pool.Each(b.Spiders, rowsPerPiece, func(p sched.Piece) error {
		for row := first + p.Low; row < first+p.High; row++ {
			draws := t.Random.Stream(b.table.ID.V[row])
			at := sites.Draw(&draws)
			b.put(row, at.X, at.Y)
			b.age.V[row] = uint16(draws.Between(youngest, oldest) * float64(b.Deaths.Lifespan))
			b.development.Set(row, draws.Float())
		}
		return nil
	})
}

func (b *Spider) dawn(t *engine.Tick) error {
	date := b.land.Date(t.Now)
	weather, day := b.land.Weather(date), date.DayOfYear()
	b.toll.Dawn(day)
	b.today = conditions{
		sacSize: b.SacSizes.on(day), active: weather.Temperature > b.Moving.Above,
		breeze: b.Ballooning.breeze(weather, day, t.Random.Named("wind").Stream(0)), hatching: t.Random.Named("hatching"),
		firstBorn: b.table.Len(),
	}
	pace := func(rate, enthalpy float64) float64 {
		return life.Arrhenius{Rate: rate, Enthalpy: enthalpy}.Progress(weather.Temperature)
	}
	b.today.progress = [stages][diets]float64{
		eggSac:   {noFood: pace(b.Eggs.Rate, b.Eggs.Enthalpy)},
		juvenile: b.Growth.slow(pace(b.Growth.Rate, b.Growth.Enthalpy)),
		female:   b.Laying.slow(pace(b.Laying.Rate, b.Laying.Enthalpy)),
	}
	return b.crowd.count(t.Pool, &b.Manager)
}

func (s *SacSizes) on(day int) uint16 {
	const commonYear = 2001
	month := time.Date(commonYear, time.January, 1+day, 0, 0, 0, 0, time.UTC).Month()
	return uint16([...]int{
		s.January, s.February, s.March, s.April, s.May, s.June, s.July, s.August, s.September, s.October, s.November, s.December,
	}[month-1])
}
