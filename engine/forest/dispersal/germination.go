package dispersal

import (
	"alma/engine"
	"alma/engine/param"
	"alma/engine/random"
)

// GerminationKind keeps a fixed share of the seeds.
var GerminationKind = &engine.Kind{
	Name: "germination", Title: "Germination", Family: EstablishmentFamily, New: engine.Make[Germination],
	Doc:    "Keeps a fixed share of each cell's seeds. A fraction of a seed is that chance of one.",
	Source: "SORTIE-ND user manual",
	Needs:  needs, Targets: onSeeds,
	Checked: "Means and spreads over cells.",
	Sortie:  []engine.SortieName{{Name: "Germination"}},
}

// Germination is seed survival in a fixed proportion.
type Germination struct {
	Share param.BySpecies `doc:"Share of the seeds that germinate" min:"0" max:"1" default:"0.5" sortie:"ge_proportionGerminating"`

	thinning
}

// Setup implements engine.Part.
func (b *Germination) Setup(s *engine.Setup) error {
	b.attach(s)
	return nil
}

// Run implements engine.Behavior.
func (b *Germination) Run(t *engine.Tick) error {
	return b.rain.revise(t, b.scope, func(_, species int, count float64, draws *random.Stream) float64 {
		return draws.Round(count * b.Share[species])
	})
}
