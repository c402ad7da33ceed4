package beetle

import (
	"math"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/animal/life"
	"alma/engine/column"
	"alma/engine/landscape"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/meteo"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/sched"
)

// GroundKind is the ground beetle.
var GroundKind = &engine.Kind{
	Name: "beetle", Title: "Ground beetle", Family: animal.Family, New: engine.Make[Ground], Needs: landscape.Needs,
	Doc: "Female ground beetles (Bembidion lampros) walk into the fields in spring and lay eggs, which develop by warmth. " +
		"Adults hibernate in field edges. Frost, crowding, tillage and insecticide decide their numbers.",
	Source: "ALMaSS's Bembidion model (Bilde and Topping 2004, Écoscience 11: 64), known through the defaults of its 2020 program " +
		"and the re-implementation xBembidion",
	Checked: "Adults on the first of each month lie within a factor of 1.5 of the 2020 ALMaSS program's on one landscape, " +
		"on which the unpublished rules were chosen. docs/beetle.md has a second landscape, which played no part in that.",
}

// Ground is the population of ground beetles. Each changes only itself.
type Ground struct {
	Adults    int       `doc:"Females at the start" min:"0" max:"20000000" default:"10000"`
	FirstYear FirstYear `doc:"Whether those hibernate in the edges and then breed, or only forage in the fields for a year, as in ALMaSS" default:"breed"`
	Young     GroundYoung
	Adult     GroundAdults
	Crowding  Crowding
	Winter    GroundWinter
	Cycle

	// heading counts eighths of a turn from north, from 1; it is 0 before an adult's first walk.
	heading *column.Of[uint8]
	laid    *column.Of[uint16]

	// crowd holds where the adults that are not hibernating stood this morning.
	crowd *crowd
	tiles *cover.Tiles
	// These are an adult's daily odds; those of turning go by its state.
	dying, jostling odds
	turning         [len(stateNames)]odds
	// clutch is the eggs that a female lays today.
	clutch  int
	walking bool
}

var (
	breedingGround = life.Only(cover.Arable, cover.Orchard)
	fieldEdges     = life.Only(cover.Edge, cover.Hedge)
	shunned        = life.Only(cover.Wood, cover.Scrub, cover.Wetland, cover.Bare, cover.Road, cover.Garden)
)

// Setup implements engine.Part.
func (b *Ground) Setup(s *engine.Setup) error {
	y, w := &b.Young, &b.Winter
	b.habits = habits{
		ownCauses: [causes]pop.Stages{crowding: pop.Only(egg, adult)}, shelter: fieldEdges,
		winter: winter{
			firstSeeking: w.FirstSeeking, lastSeeking: w.LastSeeking, firstWaking: w.FirstWaking, lastWaking: w.LastWaking,
			waking: w.Waking, spring: life.DayDegrees{Above: w.Threshold, Sum: w.Warmth}, survival: frostSurvival,
			idleYear: b.FirstYear == Forage,
		},
	}
	b.rests(incubating, y.Egg, y.EggMortality)
	b.rests(firstInstar, y.FirstInstar, y.Mortality)
	b.rests(secondInstar, y.SecondInstar-y.FirstInstar, y.Mortality)
	b.rests(thirdInstar, y.ThirdInstar-y.SecondInstar, y.Mortality)
	b.rests(pupating, y.Pupa, y.Mortality)

	acts := func(deed func(*animal.Agent)) animal.LifeStage {
		return animal.LifeStage{EndStep: animal.Phase{Act: deed}}
	}
	b.setUp(s, animal.Model{
		Stages:  []animal.LifeStage{egg: acts(b.incubate), larva: acts(b.moult), adult: acts(b.liveADay)},
		DoFirst: b.morning,
	}, cover.Water, cover.Built)
	b.dying, b.jostling = oddsOf(b.Adult.Mortality), oddsOf(b.Crowding.Mortality)
	b.turning[foraging], b.turning[breeding] = oddsOf(b.Adult.Turning), oddsOf(b.Adult.Turning)
	b.laid = animal.Member[uint16](s, &b.Manager, "eggs_laid", adult)
	b.heading = column.Builtin[uint8](&b.table.Set, "heading")

	if y.SecondInstar <= y.FirstInstar {
		s.Note(param.Problemf("young.second_instar", "it is counted from hatching, so it must be more than the first instar's %v", y.FirstInstar))
	}
	if y.ThirdInstar <= y.SecondInstar {
		s.Note(param.Problemf("young.third_instar", "it is counted from hatching, so it must be more than the second instar's %v", y.SecondInstar))
	}
	return b.winter.check()
}

func (b *Ground) rests(state uint8, sum, mortality float64) {
	stage := life.DayDegrees{Above: b.Young.Threshold, Sum: sum}
	b.resting[state] = func(day *meteo.Day) (float64, float64) {
		progress := stage.Progress(day.Temperature)
		if day.Temperature > warmDay {
			progress *= warmFactors[state]
		}
		return progress, 1 - (1-mortality)*(1-larvalMortality[state][temperatureClass(day.Temperature)])
	}
}

// Populate implements engine.Populator.
func (b *Ground) Populate(t *engine.Tick) error {
	state, on := hibernating, fieldEdges
	if b.FirstYear == Forage {
		state, on = foraging, breedingGround
	}
	return b.populate(t, b.Adults, state, on)
}

func (b *Ground) morning(t *engine.Tick) error {
	if err := b.dawn(t); err != nil {
		return err
	}
	b.clutch = min(int(math.Round(b.Adult.EggsPerHeat*life.Warmth(b.today.Temperature, b.Adult.LaysAbove))), b.Adult.DailyEggs)
	if b.walking = b.today.Temperature > b.Adult.WalksAbove; b.walking && len(b.List(adult)) > 0 {
		return b.survey(t.Pool)
	}
	return nil
}

// survey notes where the active adults stand.
func (b *Ground) survey(pool sched.Pool) error {
	const adultsPerPiece = 1 << 12
	if b.crowd == nil {
		b.crowd, b.tiles = newCrowd(b.land.Plot), b.land.Tiles()
	}
	adults := b.List(adult)
	return b.crowd.fill(pool, len(adults), adultsPerPiece, func(p sched.Piece, marks []uint32) []uint32 {
		states, xs, ys := b.state.V, b.table.X.V, b.table.Y.V
		for _, row := range adults[p.Low:p.High] {
			if states[row] != hibernating && b.Alive(int(row)) {
				marks = append(marks, b.crowd.bit(int(xs[row]), int(ys[row])))
			}
		}
		return marks
	})
}

func (b *Ground) incubate(a *animal.Agent) {
	if b.rest(a) {
		b.hatch(a, int32(b.Young.LarvaeAClutch))
	}
}

func (b *Ground) moult(a *animal.Agent) {
	switch {
	case !b.rest(a):
	case b.state.V[a.Row] == thirdInstar:
		b.beginPupa(a)
	default:
		b.state.V[a.Row]++
	}
}

func (b *Ground) liveADay(a *animal.Agent) {
	row := a.Row
	if b.state.V[row] == hibernating {
		b.hibernate(a)
		return
	}
	luck := a.Random.Uint64()
	if b.dying.met(luck) {
		b.die(a, background)
		return
	}
	if b.Pesticide.Active() && b.poisoned(a, true) {
		return
	}
	seeks := b.today.day >= b.winter.firstSeeking && b.seeks(a)
	if b.walking {
		// The draw comes first, which spares most the search.
		if b.jostling.met(luck>>32) && b.crowd.around(int(b.table.X.V[row]), int(b.table.Y.V[row]), b.Crowding.Range) > b.Crowding.Tolerated {
			b.die(a, crowding)
			return
		}
		b.walk(a, b.state.V[row])
	}
	if seeks {
		b.settle(a)
	} else if b.state.V[row] >= dispersing && b.standsOn(row, breedingGround) {
		b.breed(a)
	}
}

func (b *Ground) breed(a *animal.Agent) {
	b.state.V[a.Row] = breeding
	left := b.Adult.LifeEggs - int(b.laid.V[a.Row])
	if eggs := min(b.clutch, left); eggs > 0 {
		b.lay(a, eggs)
		b.laid.V[a.Row] += uint16(eggs)
	}
	if left <= b.clutch {
		b.die(a, oldAge)
	}
}
