package pesticide

import (
	"alma/engine"
	"alma/engine/detmath"
)

// Toxicity is a group of parameters for an animal species: how it takes the product up, gets rid
// of it and suffers from it. The species keeps each individual's burden, and each day calls Burden
// and then Mortality. In a project without the pesticide, Active is false and all results are 0.
type Toxicity struct {
	Contact     float64 `doc:"Daily dose from standing in 1 mg/m² of the product" unit:"mg/kg" min:"0" default:"0.01"`
	Diet        float64 `doc:"Daily dose from feeding all day in 1 mg/m² of the product" unit:"mg/kg" min:"0" default:"1"`
	Elimination float64 `doc:"Share of the burden that the body gets rid of each day" min:"0" max:"1" default:"0.5"`
	Lethal      float64 `doc:"Burden that kills half of those that carry it for a day" unit:"mg/kg" above:"0" default:"100"`
	Sterilising float64 `doc:"Burden at which half of the eggs or young are lost" unit:"mg/kg" above:"0" default:"20"`
	Slope       float64 `doc:"Steepness of both log-logistic responses" above:"0" max:"100" default:"4"`

	residue *residue
}

// Attach is for the species' Setup, whose kind must list landscape.Needs.
func (t *Toxicity) Attach(s *engine.Setup) {
	s.ReadsIfMade(Residue, engine.Anywhere)
	t.residue = sharedResidue(s)
}

// Active reports whether the project has the pesticide. It holds from Attach on.
func (t *Toxicity) Active() bool { return t.residue.made() }

// At returns the residue in mg/m² at a point of the plot.
func (t *Toxicity) At(x, y float64) float64 { return t.residue.at(x, y) }

// In returns the mean residue in mg/m² of a polygon.
func (t *Toxicity) In(polygon int) float64 { return t.residue.in(polygon) }

// Burden returns today's from yesterday's. Standing is the residue where the animal is, and
// feeding the mean residue of the places where it fed, weighted by the food that each gave.
func (t *Toxicity) Burden(before, standing, feeding float64) float64 {
	return before*(1-t.Elimination) + t.Contact*standing + t.Diet*feeding
}

// Mortality returns the chance of dying today of a burden.
func (t *Toxicity) Mortality(burden float64) float64 { return t.response(burden, t.Lethal) }

// LostReproduction returns the chance that an egg or young is lost to its mother's burden.
func (t *Toxicity) LostReproduction(burden float64) float64 { return t.response(burden, t.Sterilising) }

func (t *Toxicity) response(burden, median float64) float64 {
	if burden <= 0 {
		return 0
	}
	return 1 / (1 + detmath.Pow(median/burden, t.Slope))
}
