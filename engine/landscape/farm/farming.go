package farm

import (
	_ "embed" // for the preset tables

	"alma/engine"
	"alma/engine/landscape"
	"alma/engine/param"
)

// Kind works the fields.
var Kind = &engine.Kind{
	Name: "farming", Title: "Farming", Family: landscape.Family, New: engine.Make[Farming], Needs: landscape.Needs,
	Doc: "Each field follows its farm's rotation, and each crop a plan of operations with date windows. " +
		"Inside its window an operation waits for fit weather; on the last day it is done regardless.",
	Source: "ALMaSS, as published with Topping and Duan 2024, doi 10.3897/fmj.5.117593",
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
}

// Use scales the share of fields that get an operation, in every plan.
type Use struct {
	Herbicide       float64 `doc:"Factor on the share of fields that get each herbicide" min:"0" default:"1"`
	Fungicide       float64 `doc:"Factor on the share of fields that get each fungicide" min:"0" default:"1"`
	Insecticide     float64 `doc:"Factor on the share of fields that get each insecticide" min:"0" default:"1"`
	GrowthRegulator float64 `doc:"Factor on the share of fields that get each growth regulator" min:"0" default:"1"`
	Strigling       float64 `doc:"Factor on the share of fields that get each strigling" min:"0" default:"1"`
}

var (
	//go:embed rotations.csv
	rotationsCSV string
	//go:embed plans.csv
	plansCSV string

	presetRotations, presetPlans = param.Rows[Rotation](rotationsCSV), param.Rows[Task](plansCSV)
)

// Preset implements param.Presetter.
func (b *Farming) Preset() { b.Rotations, b.Plans = presetRotations(), presetPlans() }

// Setup implements engine.Part.
func (b *Farming) Setup(s *engine.Setup) error {
	landscape.Tend(s)
	s.Reads(landscape.Vegetation, engine.Anywhere)
	s.Registers(landscape.FarmWork, engine.Anywhere)
	return nil
}

// Run implements engine.Behavior.
func (b *Farming) Run(*engine.Tick) error { return nil }
