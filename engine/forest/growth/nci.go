package growth

import (
	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/forest/climate"
	"alma/engine/forest/nci"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/random"
)

// NCIKind is growth among neighbours.
var NCIKind = &engine.Kind{
	Name: "nci-growth", Title: "NCI growth", Family: Family, New: engine.Make[NCI],
	Doc: "A species' greatest growth is multiplied by the chosen effects, each from 0 to 1: of size, crowding by neighbours, shade, " +
		"storm damage, precipitation, temperature, nitrogen and infection. Within a step a tree's own size changes year by year, and its neighbours' do not.",
	Source: nci.Source, Needs: climate.Needs, Targets: forest.Targets(forest.Living, pop.Only(forest.Adult)),
	Checked:     "Tree by tree with every index and every effect, and by the mean and spread of each kind of noise.",
	Differences: nci.Differences,
	Sortie:      sortieForms("NCIMasterGrowth", DiameterOnly),
}

// NCI is a greatest growth reduced by effects.
type NCI struct {
	OfDiameter
	MaxGrowth param.BySpecies `doc:"Growth in diameter when every effect is 1" unit:"cm/year" above:"0" default:"0.8" sortie:"gr_nciMaxPotentialGrowth"`
	nci.Effects
	Noise noise

	growing
}

// Setup implements engine.Part.
func (b *NCI) Setup(s *engine.Setup) error {
	b.attach(s, b.Grows())
	b.Attach(s)
	return nil
}

// Run implements engine.Behavior.
func (b *NCI) Run(t *engine.Tick) error {
	if err := b.Survey(t); err != nil {
		return err
	}
	years := int(t.Period.Years())
	return b.grow(t, func(row, species int) float64 {
		best, diameter, total := b.MaxGrowth[species]*b.Steady(row, species), b.Diameter(row), 0.0
		for range years {
			cm := best * b.AtDiameter(row, species, diameter)
			total += cm
			if b.trees.Stage.V[row] == forest.Sapling {
				// The gain is at 10 cm. Like SORTIE-ND, convert it as if it were a diameter, intercept and all.
				cm = b.trees.Allometry.DBH(species, cm)
			}
			diameter += cm
		}
		if b.Noise.Distribution == NoNoise {
			return total
		}
		return b.Noise.around(total, species, t.Random.Stream(b.trees.ID.V[row]))
	})
}

// Distribution chooses the noise on a step's growth.
type Distribution uint8

// The distributions.
const (
	NoNoise Distribution = iota
	LognormalNoise
	NormalNoise
	ScaledNoise
)

// Choices implements param.Chooser.
func (Distribution) Choices() []string {
	return []string{"none", "lognormal", "normal", "heteroscedastic"}
}

type noise struct {
	Distribution Distribution    `doc:"A normal draw is added to the step's growth, which stays at 0 or above. Lognormal: the growth becomes exp(growth + draw)"`
	Deviation    param.BySpecies `doc:"Standard deviation of the draw" unit:"cm" min:"0" default:"0.1" when:"distribution=normal|distribution=lognormal" sortie:"gr_standardDeviation"`
	Intercept    param.BySpecies `doc:"The standard deviation in mm is intercept + (growth in mm)^exponent" unit:"mm" default:"0" when:"distribution=heteroscedastic" sortie:"gr_hetNormInt"`
	Exponent     param.BySpecies `doc:"How the standard deviation rises with growth" default:"0.5" when:"distribution=heteroscedastic" sortie:"gr_hetNormSigma"`
}

func (n *noise) around(cm float64, species int, draws random.Stream) float64 {
	const mmPerCm = 10
	switch n.Distribution {
	case LognormalNoise:
		return detmath.Exp(cm + n.Deviation[species]*draws.Normal())
	case ScaledNoise:
		deviation := (n.Intercept[species] + detmath.Pow(cm*mmPerCm, n.Exponent[species])) / mmPerCm
		return max(0, cm+deviation*draws.Normal())
	default:
		return max(0, cm+n.Deviation[species]*draws.Normal())
	}
}
