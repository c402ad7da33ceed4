package mortality

import (
	"fmt"
	"math"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/forest/growth"
	"alma/engine/forest/nci"
	"alma/engine/param"
	"alma/engine/pop"
)

// CompetitionKind kills trees that grow far below their potential.
var CompetitionKind = &engine.Kind{
	Name: "competition-mortality", Title: "Competition mortality", Family: Family, New: engine.Make[Competition],
	Doc: "A tree's vigour is its growth in radius over its potential growth in diameter, which is NCI growth's greatest growth times its " +
		"lognormal size effect. Below a threshold the chance of dying is base^(vigour / threshold). The forest step must be 1 year.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(pop.Only(forest.Sapling, forest.Adult), pop.Only(forest.Adult)),
	Checked: "Means over seeds on a reference stand.",
	Differences: []string{"The potential comes from the NCI growth of the same trees unless it is given here. " +
		"SORTIE-ND takes the first values in the file, so an import copies those where they differ, and says so."},
	Sortie: []engine.SortieName{{Name: "CompetitionMortality"}},
}

// Competition is mortality by growth relative to the potential.
type Competition struct {
	Base      param.BySpecies `doc:"Z: the chance of dying just below the threshold" above:"0" default:"3e-06" sortie:"mo_CompMort"`
	Threshold param.BySpecies `doc:"A tree with this vigour or more is safe" above:"0" default:"0.1" sortie:"mo_CompMortMax"`
	Potential Potential

	byChance
	growth column.Real
	// potentials holds the values in use for each species and stage.
	potentials [][forest.Adult + 1][3]float64
}

// Potential is the growth of a tree with no competition.
type Potential struct {
	MaxGrowth param.BySpecies `doc:"Greatest growth in diameter; empty for that of NCI growth" unit:"cm/year" above:"0" optional:"true"`
	Mode      param.BySpecies `doc:"X0: the DBH of fastest growth; empty for that of NCI growth" unit:"cm" above:"0" optional:"true"`
	Width     param.BySpecies `doc:"Xb: the width of the lognormal curve; empty for that of NCI growth" optional:"true"`
}

// Values returns the greatest growth, the mode and the width.
func (p Potential) Values() [3]param.BySpecies {
	return [...]param.BySpecies{p.MaxGrowth, p.Mode, p.Width}
}

// GrownPotential returns those three values from the NCI growth of a species at a stage. Any that
// it lacks is NaN.
func GrownPotential(p *engine.Project, species int, stage pop.Stage) [3]float64 {
	values := [3]float64{math.NaN(), math.NaN(), math.NaN()}
	for _, c := range p.Behaviors {
		if g, ok := c.Params.(*growth.NCI); ok && c.Apply.Has(species, stage) {
			if values[0] = g.MaxGrowth[species]; g.Size.IsLognormal() {
				values[1], values[2] = g.Size.Mode[species], g.Size.Width[species]
			}
		}
	}
	return values
}

// Setup implements engine.Part.
func (b *Competition) Setup(s *engine.Setup) error {
	b.attach(s)
	b.growth = b.trees.Reads(s, forest.Growth)
	if step := b.trees.Stand.Step; step != clock.Year {
		return fmt.Errorf("its values are for a forest step of 1 year, not %v; set trees.step to 1 year", step)
	}
	b.potentials = make([][forest.Adult + 1][3]float64, len(s.Project.Species))
	for species, name := range s.Project.Species {
		for stage := forest.Sapling; stage <= forest.Adult; stage++ {
			values := GrownPotential(s.Project, species, stage)
			for i, given := range b.Potential.Values() {
				if !math.IsNaN(given[species]) {
					values[i] = given[species]
				}
				if s.Apply.Has(species, stage) && (math.IsNaN(values[i]) || values[i] == 0) {
					return param.Problemf("potential", "%s %ss have none; give them NCI growth with a lognormal size effect, "+
						"or enter three values other than 0 here", name, forest.StageNames[stage])
				}
			}
			b.potentials[species][stage] = values
		}
	}
	return nil
}

// Run implements engine.Behavior.
func (b *Competition) Run(t *engine.Tick) error {
	return b.kill(t, func(row, species int) float64 {
		// SORTIE-ND takes the gain in radius for that in diameter, and users' values rest on that.
		cm, p := b.growth.At(row)/10, &b.potentials[species][b.trees.Stage.V[row]]
		potential := p[0] * nci.Lognormal(b.trees.DBH.At(row)-cm, p[1], p[2])
		if share := cm / potential / b.Threshold[species]; share < 1 {
			return detmath.Pow(b.Base[species], share)
		}
		return 0
	})
}
