package analysis

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// VolumeKind measures stems by a taper equation.
var VolumeKind = &engine.Kind{
	Name: "stem-volume", Title: "Stem volume", Family: Family, New: engine.Make[Volume],
	Doc: "Gives each tree the member volume, in m³: the sum of short segments of its stem, from the stump up to the smallest usable diameter. " +
		"At the fraction z of the height H, the diameter inside the bark is a0 × D^a1 × H^a2 × X^(b1 z⁴ + b2 exp(−D/H) + b3 X^0.1 + b4/D + b5 H^Q + b6 X), " +
		"where D is the DBH with bark, Q = 1 − ∛z and X = Q / (1 − ∛(1.3/H)).",
	Source: "Kozak 2004, Forestry Chronicle 80: 507-515, as cited in the SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Crowned, pop.Only(forest.Adult)),
	Checked: "Tree by tree on a reference stand, and against the original with a stump, a top diameter, bark and other segments.",
	Differences: []string{
		"Long runs of short segments are summed from three cross-sections each, which agrees with the full sum to about one part in 100,000.",
	},
	Sortie: []engine.SortieName{{Name: "TreeVolumeCalculator"}},
}

var volumeTopic = &engine.Topic{Name: "volume", Stages: forest.StageNames}

// Volume is the volume of each stem.
type Volume struct {
	StumpHeight   float64 `doc:"The stem is measured from here up; 0 for its total volume" unit:"cm" min:"0" default:"0" sortie:"vo_stumpHeight"`
	TopDiameter   float64 `doc:"The stem is measured up to this diameter inside the bark; 0 for its total volume" unit:"cm" min:"0" default:"0" sortie:"vo_minUsableDiam"`
	SegmentLength float64 `doc:"Shorter segments are more accurate" unit:"m" min:"0.001" default:"0.25" sortie:"vo_segmentLength"`
	Taper         Taper
	Bark          Bark

	gauge
}

// Taper holds the coefficients of Kozak's equation.
type Taper struct {
	A0 param.BySpecies `doc:"Multiplier of the diameter" default:"0.843" sortie:"vo_taperA"`
	A1 param.BySpecies `doc:"Exponent of DBH with bark" default:"1.008" sortie:"vo_taperB"`
	A2 param.BySpecies `doc:"Exponent of the tree's height" default:"0.031" sortie:"vo_taperC"`
	B1 param.BySpecies `doc:"Coefficient of z⁴ in the exponent of X" default:"0.32" sortie:"vo_taperD"`
	B2 param.BySpecies `doc:"Coefficient of exp(−D/H) in the exponent of X" default:"-0.62" sortie:"vo_taperF"`
	B3 param.BySpecies `doc:"Coefficient of X^0.1 in the exponent of X" default:"0.607" sortie:"vo_taperG"`
	B4 param.BySpecies `doc:"Coefficient of 1/D in the exponent of X" default:"1.404" sortie:"vo_taperI"`
	B5 param.BySpecies `doc:"Coefficient of H^Q in the exponent of X" default:"0.068" sortie:"vo_taperJ"`
	B6 param.BySpecies `doc:"Coefficient of X in the exponent of X" default:"-0.439" sortie:"vo_taperK"`
}

// Bark turns a DBH, which is inside the bark, into one outside it.
type Bark struct {
	Constant param.BySpecies `doc:"DBH with bark = constant + linear × DBH + square × DBH²" unit:"cm" default:"0" sortie:"vo_barkA"`
	Linear   param.BySpecies `doc:"Coefficient of DBH" default:"1" sortie:"vo_barkB"`
	Square   param.BySpecies `doc:"Coefficient of DBH²" unit:"1/cm" default:"0" sortie:"vo_barkC"`
}

// Setup implements engine.Part.
func (b *Volume) Setup(s *engine.Setup) error {
	b.attach(s, volumeTopic)
	return nil
}

// Populate implements engine.Populator.
func (b *Volume) Populate(t *engine.Tick) error { return b.Run(t) }

// Run implements engine.Behavior.
func (b *Volume) Run(t *engine.Tick) error {
	return b.measure(t, func(row, species int) float64 {
		dbh, height, bottom := b.trees.DBH.At(row), b.trees.Height.At(row), b.StumpHeight/100
		if height <= bottom {
			return 0
		}
		withBark := b.Bark.Constant[species] + (b.Bark.Linear[species]+b.Bark.Square[species]*dbh)*dbh
		stem := b.Taper.stem(species, withBark, height)
		return stem.volume(bottom, b.SegmentLength, forest.BasalArea(b.TopDiameter))
	})
}
