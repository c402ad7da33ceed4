package mortality

import (
	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// WeibullSnagKind fells snags by their age.
var WeibullSnagKind = &engine.Kind{
	Name: "weibull-snag-fall", Title: "Weibull snag fall", Family: Family, New: engine.Make[WeibullSnag],
	Doc: "The share of snags still standing at an age is exp(−(a × age)^b), with a and b for each of three sizes. " +
		"Once that share is under one in 100,000, the rest fall.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(pop.Only(forest.Snag), pop.Only(forest.Snag)),
	Checked: "Means over seeds on a reference stand, and against the original with 3-year steps and one size limit for all species.",
	Differences: []string{
		"An age from a tree map counts in full; the original rounds one under 30 years down to whole steps.",
	},
	Sortie: []engine.SortieName{{Name: "WeibullSnagMortality"}},
}

// WeibullSnag is the fall of snags.
type WeibullSnag struct {
	SmallUpTo  param.BySpecies `doc:"Snags up to this DBH are small" unit:"cm" min:"0" default:"20" sortie:"mo_snagSizeClass1DBH"`
	MediumUpTo param.BySpecies `doc:"Snags up to this DBH are of medium size, and the rest large" unit:"cm" min:"0" default:"40" sortie:"mo_snagSizeClass2DBH"`
	Small      Standing        `label:"Small snags" sortie:"1"`
	Medium     Standing        `label:"Medium snags" sortie:"2"`
	Large      Standing        `label:"Large snags" sortie:"3"`

	byChance
}

// Standing is the share of snags of one size that reach each age.
type Standing struct {
	A param.BySpecies `doc:"At the age 1/a, 37 % are still standing" unit:"1/year" min:"0" default:"0.05" sortie:"mo_snag{}WeibullA"`
	B param.BySpecies `doc:"Above 1, old snags fall more readily than young ones" min:"0" default:"3" sortie:"mo_snag{}WeibullB"`
}

// hazard returns minus the logarithm of that share.
func (c *Standing) hazard(species int, age float64) float64 {
	if age <= 0 {
		return 0
	}
	return detmath.Pow(c.A[species]*age, c.B[species])
}

// Setup implements engine.Part.
func (b *WeibullSnag) Setup(s *engine.Setup) error {
	b.attach(s)
	for species, name := range s.Project.Species {
		if s.Apply.Uses(species) && b.MediumUpTo[species] < b.SmallUpTo[species] {
			s.Note(param.Problemf("medium_up_to."+name, "it is below the %g cm at which small snags end; raise it", b.SmallUpTo[species]))
		}
	}
	return nil
}

// Run implements engine.Behavior.
func (b *WeibullSnag) Run(t *engine.Tick) error {
	const noneLeft = 11.51 // −ln(1/100,000)
	years := t.Period.Years()
	return b.kill(t, func(row, species int) float64 {
		curve, age := &b.Large, float64(b.trees.SnagAge.V[row])
		if dbh := b.trees.DBH.V[row]; dbh <= float32(b.SmallUpTo[species]) {
			curve = &b.Small
		} else if dbh <= float32(b.MediumUpTo[species]) {
			curve = &b.Medium
		}
		hazard := curve.hazard(species, age)
		if hazard > noneLeft {
			return 1
		}
		return 1 - detmath.Exp(curve.hazard(species, age-years)-hazard)
	})
}
