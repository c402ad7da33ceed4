package vegetation

import (
	_ "embed" // for the preset tables

	"alma/engine"
	"alma/engine/landscape"
	"alma/engine/param"
)

// Kind grows crops and wild plants.
var Kind = &engine.Kind{
	Name: "vegetation", Title: "Vegetation", Family: landscape.Family, New: engine.Make[Vegetation], Needs: landscape.Needs,
	Doc: "Crops and wild plants grow along day-degree curves of height and leaf area. " +
		"Biomass, density, weeds and insects follow from those and the weather.",
	Source: "ALMaSS, as published with Topping and Duan 2024, doi 10.3897/fmj.5.117593",
}

// Vegetation holds what grows where, and how.
type Vegetation struct {
	LeastVigour float64    `doc:"Lowest factor on a field's growth; each field draws its own" above:"0" max:"10" default:"0.9"`
	MostVigour  float64    `doc:"Highest factor on a field's growth" above:"0" max:"10" default:"1.1"`
	Crops       []Crop     `doc:"The crops and the kinds of wild vegetation"`
	Habitats    []Cover    `doc:"What grows outside the rotations; a habitat that is not listed is bare"`
	Curves      []CurveRow `doc:"Growth curves: the change per day-degree in each phase of the year"`
}

var (
	//go:embed crops.csv
	cropsCSV string
	//go:embed habitats.csv
	habitatsCSV string
	//go:embed curves.csv
	curvesCSV string

	presetCrops, presetHabitats, presetCurves = param.Rows[Crop](cropsCSV), param.Rows[Cover](habitatsCSV), param.Rows[CurveRow](curvesCSV)
)

// Preset implements param.Presetter.
func (b *Vegetation) Preset() {
	b.Crops, b.Habitats, b.Curves = presetCrops(), presetHabitats(), presetCurves()
}

// Setup implements engine.Part.
func (b *Vegetation) Setup(s *engine.Setup) error {
	landscape.Tend(s)
	s.Registers(landscape.Vegetation, engine.Anywhere)
	return nil
}

// Run implements engine.Behavior.
func (b *Vegetation) Run(*engine.Tick) error { return nil }
