// Package dispersal holds the behaviors that spread seeds and turn them into seedlings.
package dispersal

import (
	"fmt"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/grid"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/random"
	"alma/engine/sched"
)

// Family is the catalogue's family of behaviors that spread seeds.
const Family engine.Family = "dispersal"

const (
	gridName      = "Dispersed Seeds"
	defaultCell   = 8
	cellsPerPiece = 128
)

// SeedRainKind is the section that all dispersal behaviors share.
var SeedRainKind = &engine.Kind{
	Name: "seed_rain", Title: "Seed rain", New: engine.Make[SeedRain], Needs: forest.Needs,
	Doc: "Seeds are counted in the cells of the grid Dispersed Seeds, 8 m wide unless the project gives that grid. " +
		"After the last dispersal behavior each count can be replaced by a random draw.",
}

var needs = []*engine.Kind{SeedRainKind}

// SeedRain holds this step's seeds.
type SeedRain struct {
	Noise     Noise           `doc:"The distribution drawn from. The count is its mean, or for the lognormal the mean of its logarithm" sortie:"di_seedDistributionMethod?"`
	Deviation param.BySpecies `doc:"Standard deviation, or for the lognormal that of the logarithm" min:"0" default:"0" when:"noise=lognormal|noise=normal" sortie:"di_standardDeviation?"`
	Clumping  param.BySpecies `doc:"Smaller values clump the seeds more" above:"0" default:"1" when:"noise=negative binomial" sortie:"di_clumpingParameter?"`

	grid  *grid.Grid
	seeds []grid.Member[float32] // by species
	group engine.Group
}

// Noise chooses how seed counts vary.
type Noise uint8

// The distributions, in the order of SORTIE-ND's codes.
const (
	NoNoise Noise = iota
	Poisson
	Lognormal
	Normal
	NegativeBinomial
)

// Choices implements param.Chooser.
func (Noise) Choices() []string {
	return []string{"none", "Poisson", "lognormal", "normal", "negative binomial"}
}

// Setup implements engine.Part.
func (r *SeedRain) Setup(s *engine.Setup) error {
	forest.Attach(s)
	r.grid = s.Grid(gridName, defaultCell)
	if values := r.grid.Cells() * len(s.Project.Species); values > grid.MaxCells {
		return fmt.Errorf("the grid %q would hold %d counts and the limit is %d; give it larger cells", gridName, values, grid.MaxCells)
	}
	for species, name := range s.Project.Species {
		member := fmt.Sprintf("seeds_%d", species)
		r.seeds = append(r.seeds, engine.GridMember[float32](s, r.grid, member))
		r.grid.Legends[member] = grid.Legend{Title: "Seeds of " + name + " per cell"}
	}
	r.group = engine.Group{Name: "dispersal", Before: r.forgetLastStep, After: r.vary}
	return nil
}

// joinSeedRain sets up a behavior that spreads the seeds of the species that it applies to.
func joinSeedRain(s *engine.Setup) *SeedRain {
	r := engine.Shared[*SeedRain](s)
	seeds := make(pop.Scope, len(s.Apply))
	for species := range seeds {
		if s.Apply.Uses(species) {
			seeds[species] = pop.Only(forest.Seed)
		}
	}
	s.Writes(forest.Seeds, seeds)
	s.Join(&r.group)
	return r
}

// forgetLastStep clears late, so that maps can show the seeds. Those of the project fall in step 1.
func (r *SeedRain) forgetLastStep(t *engine.Tick) error {
	for _, seeds := range r.seeds {
		if t.Count > 1 {
			clear(seeds.V)
		}
	}
	return nil
}

func (r *SeedRain) vary(t *engine.Tick) error {
	if r.Noise == NoNoise {
		return nil
	}
	return t.Pool.Each(r.grid.Cells(), cellsPerPiece, func(p sched.Piece) error {
		for species, seeds := range r.seeds {
			key := t.Random.With(uint64(species))
			for cell := p.Low; cell < p.High; cell++ {
				if count := float64(seeds.V[cell]); count > 0 {
					draws := key.Stream(uint64(cell))
					seeds.V[cell] = float32(min(r.draw(species, count, &draws), pop.MaxIndividuals+1))
				}
			}
		}
		return nil
	})
}

func (r *SeedRain) draw(species int, count float64, draws *random.Stream) float64 {
	switch r.Noise {
	case Lognormal:
		return detmath.Exp(count + r.Deviation[species]*draws.Normal())
	case Normal:
		return max(0, count+r.Deviation[species]*draws.Normal())
	case NegativeBinomial:
		return draws.NegativeBinomial(count, r.Clumping[species])
	default:
		return draws.Poisson(count)
	}
}
