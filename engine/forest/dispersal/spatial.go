package dispersal

import (
	"fmt"
	"sync/atomic"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// SpatialKind throws seeds around their parents.
var SpatialKind = &engine.Kind{
	Name: "spatial-dispersal", Title: "Spatial dispersal", Family: Family, New: engine.Make[Spatial],
	Doc: "Each parent sheds STR × (DBH/30)^beta seeds a year, in random directions and at distances drawn from a kernel. " +
		"On a bounded plot, seeds that cross the edge are lost.",
	Source: "Ribbens, Silander and Pacala 1994, Ecology 75: 1794-1806",
	Needs:  needs, Targets: forest.Targets(pop.Only(forest.Sapling, forest.Adult), pop.Only(forest.Adult)),
	Checked: "Means over seeds on a reference stand.",
	Differences: []string{
		"Seeds fly in every direction, as the manual of SORTIE-ND says. Its version 7.06 throws them all due east.",
		"Unused lognormal values of zero do not replace the Weibull STR and beta.",
	},
	Sortie: []engine.SortieName{{Name: "NonGapDisperse"}},
}

// Spatial is dispersal that takes no account of gaps.
type Spatial struct {
	MinDBH param.BySpecies `doc:"Smaller trees shed no seeds" label:"Smallest parent" unit:"cm" min:"0" default:"10" sortie:"di_minDbhForReproduction"`
	STR    param.BySpecies `doc:"Standardized total recruits: the seeds of a tree of 30 cm DBH" unit:"1/year" min:"0" default:"0.5" sortie:"di_weibullCanopySTR|di_lognormalCanopySTR"`
	Beta   param.BySpecies `doc:"How steeply the crop rises with diameter" default:"2" sortie:"di_weibullCanopyBeta|di_lognormalCanopyBeta"`
	Kernel Kernel          `sortie:"Canopy"`

	trees   *forest.Trees
	scope   pop.Scope
	rain    *SeedRain
	kernels []*rings
	// landed counts by species and cell. Whole numbers add up the same in any order.
	landed []atomic.Uint32
}

const (
	standardDBH = 30
	maxCrop     = 10_000_000
)

// Setup implements engine.Part.
func (b *Spatial) Setup(s *engine.Setup) error {
	b.trees, b.scope, b.rain = forest.Attach(s), s.Apply, joinSeedRain(s)
	b.kernels = make([]*rings, len(s.Project.Species))
	for species, name := range s.Project.Species {
		if !s.Apply.Uses(species) || b.STR[species] == 0 {
			continue
		}
		if b.kernels[species] = b.Kernel.tabulate(species, s.Plot); b.kernels[species] == nil {
			s.Note(param.Problemf("kernel.shape."+name, "with these values the kernel is zero at every distance; widen it"))
		}
	}
	return nil
}

// Run implements engine.Behavior.
func (b *Spatial) Run(t *engine.Tick) error {
	cells := b.rain.grid.Cells()
	if b.landed == nil {
		b.landed = make([]atomic.Uint32, len(b.kernels)*cells)
	}
	err := b.trees.Each(t.Pool, b.scope, func(row int) error { return b.shed(t, row) })
	for species, seeds := range b.rain.seeds {
		for cell := range cells {
			seeds.V[cell] += float32(b.landed[species*cells+cell].Load())
		}
	}
	clear(b.landed)
	return err
}

func (b *Spatial) shed(t *engine.Tick, row int) error {
	species, dbh := b.trees.SpeciesOf(row), b.trees.DBH.At(row)
	kernel := b.kernels[species]
	if kernel == nil || dbh < b.MinDBH[species] {
		return nil
	}
	draws := t.Random.Stream(b.trees.ID.V[row])
	crop := draws.Round(b.STR[species] * detmath.Pow(dbh/standardDBH, b.Beta[species]) * t.Period.Years())
	if !(crop <= maxCrop) {
		return fmt.Errorf("it would shed %.3g seeds and the limit is %d; lower its STR or beta", crop, maxCrop)
	}
	g, fromX, fromY := b.rain.grid, b.trees.X.At(row), b.trees.Y.At(row)
	landed := b.landed[species*g.Cells():]
	for range int(crop) {
		distance := kernel.distance(draws.Float())
		east, north := draws.Direction()
		if x, y, ok := g.Place(fromX+distance*east, fromY+distance*north); ok {
			landed[g.CellAt(x, y)].Add(1)
		}
	}
	return nil
}
