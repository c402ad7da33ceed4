package farm

import (
	_ "embed" // for the preset tables

	"alma/engine"
	"alma/engine/landscape"
	"alma/engine/landscape/vegetation"
	"alma/engine/param"
	"alma/engine/sched"
)

// Kind works the fields.
var Kind = &engine.Kind{
	Name: "farming", Title: "Farming", Family: landscape.Family, New: engine.Make[Farming], Needs: landscape.Needs,
	Doc: "Each field follows its farm's rotation, and each crop a plan of operations with date windows. " +
		"Inside its window an operation waits for fit weather; on the last day it is done regardless.",
	Source:  "ALMaSS, as published with Topping and Duan 2024, doi 10.3897/fmj.5.117593",
	Checked: "With these plans six crops reach the height and biomass of ALMaSS's, and pass 30 cm when they do, in three years of Danish weather.",
}

// Farming says who grows what, and how.
type Farming struct {
	OnlyCrop  string      `doc:"One crop for every field; empty to follow the rotations" optional:"true"`
	Rotate    bool        `doc:"Fields move on to the next crop; otherwise each keeps its first" default:"true"`
	Scrapes   param.Names `doc:"Crops that are sown with skylark scrapes, with commas between them" optional:"true"`
	Chance    float64     `doc:"Daily chance of an operation inside its window, in fit weather" min:"0" max:"1" default:"0.5"`
	Use       Use         `label:"Use"`
	Rotations []Rotation  `doc:"The crops that a farm grows, in their order"`
	Farms     []Farm      `doc:"Each farm's rotation; farms that are not listed take the rotations in turn"`
	Plans     []Task      `doc:"The work on each crop"`
	Effects   []Effect    `doc:"What each operation needs and does; one that is not listed changes nothing"`

	land    *landscape.Land
	plants  *vegetation.Plants
	crops   []crop
	effects effects
	// fields holds every polygon that a plan may apply to.
	fields   fields
	holdings []holding
	sprays   *Sprays
	steering *Steering
}

// Use scales the share of fields that get an operation, in every plan.
type Use struct {
	Herbicide       float64 `doc:"Factor on the share of fields that get each herbicide" min:"0" default:"1"`
	Fungicide       float64 `doc:"Factor on the share of fields that get each fungicide" min:"0" default:"1"`
	Insecticide     float64 `doc:"Factor on the share of fields that get each insecticide" min:"0" default:"1"`
	GrowthRegulator float64 `doc:"Factor on the share of fields that get each growth regulator" min:"0" default:"1"`
	Strigling       float64 `doc:"Factor on the share of fields that get each strigling" min:"0" default:"1"`
}

func (u *Use) of(o landscape.Operation) float64 {
	switch o {
	case landscape.Herbicide:
		return u.Herbicide
	case landscape.Fungicide:
		return u.Fungicide
	case landscape.Insecticide:
		return u.Insecticide
	case landscape.GrowthRegulator:
		return u.GrowthRegulator
	case landscape.Strigle:
		return u.Strigling
	default:
		return 1
	}
}

var (
	//go:embed rotations.csv
	rotationsCSV string
	//go:embed plans.csv
	plansCSV string
	//go:embed effects.csv
	effectsCSV string

	presetRotations, presetPlans, presetEffects = param.Rows[Rotation](rotationsCSV), param.Rows[Task](plansCSV), param.Rows[Effect](effectsCSV)
)

// Preset implements param.Presetter.
func (b *Farming) Preset() {
	b.Rotations, b.Plans, b.Effects = presetRotations(), presetPlans(), presetEffects()
}

// Setup implements engine.Part.
func (b *Farming) Setup(s *engine.Setup) error {
	b.land, b.plants, b.sprays = landscape.Tend(s), vegetation.Above(s), sharedSprays(s)
	s.Registers(landscape.FarmWork, engine.Anywhere)
	if b.plants == nil {
		return nil
	}
	s.Note(b.effects.read(b.Effects))
	if err := b.readCrops(); err != nil {
		return err
	}
	if err := b.allot(); err != nil {
		return err
	}
	b.sprays.pieces = make([][]Spray, sched.Pieces(len(b.fields), pieceSize))
	s.Keep("fields", b.fields)
	b.steering = sharedSteering(s)
	b.steering.farming = b
	return nil
}

const pieceSize = 256

// Run implements engine.Behavior.
func (b *Farming) Run(t *engine.Tick) error {
	date := b.land.Date(t.Now)
	fit := b.effects.fitFor(b.land, date)
	return t.Pool.Each(len(b.fields), pieceSize, func(piece sched.Piece) error {
		w := workday{Farming: b, date: int32(date), fit: fit, sprayed: b.sprays.pieces[piece.Number][:0]}
		for i := piece.Low; i < piece.High; i++ {
			if f := &b.fields[i]; f.wake <= w.date {
				w.random = t.Random.Stream(uint64(f.polygon))
				w.tend(f)
			}
		}
		b.sprays.pieces[piece.Number] = w.sprayed
		return nil
	})
}
