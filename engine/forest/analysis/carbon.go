package analysis

import (
	"strconv"

	"alma/engine"
	"alma/engine/column"
	"alma/engine/forest"
	"alma/engine/grid"
	"alma/engine/param"
	"alma/engine/pop"
)

// CarbonKind turns biomass into carbon and money.
var CarbonKind = &engine.Kind{
	Name: "carbon", Title: "Carbon and its value", Family: Family, New: engine.Make[Carbon],
	Doc: "Gives each tree the member carbon, in tonnes. The grid Carbon Value holds each species' total and its price, as carbon_N and value_N, " +
		"where N counts the species from 0. It has one cell for the whole plot unless the project gives that grid.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Crowned, pop.Only(forest.Sapling, forest.Adult)),
	Checked: "Tree by tree and species by species against the original.",
	Differences: []string{
		"A cell size given for the grid is used; the original always has one cell.",
	},
	Sortie: []engine.SortieName{{Name: "CarbonValueCalculator"}},
}

var (
	carbonTopic = &engine.Topic{Name: "carbon", Stages: forest.StageNames}
	totalsTopic = &engine.Topic{Name: "the total of carbon", Stages: forest.StageNames}
)

// Carbon is the carbon in each tree and species.
type Carbon struct {
	Share param.BySpecies `doc:"Carbon's share of the biomass" unit:"%" min:"0" max:"100" default:"50" sortie:"an_carbonPercentBiomassCarbon"`
	Price float64         `doc:"Price of a tonne of carbon, in any currency" min:"-1e12" max:"1e12" default:"1" sortie:"an_carbonPricePerMetricTonCarbon"`

	gauge
	biomass       column.Real
	grid          *grid.Grid
	carbon, value []grid.Member[float32]
}

// Setup implements engine.Part.
func (b *Carbon) Setup(s *engine.Setup) error {
	b.attach(s, carbonTopic)
	b.biomass = b.trees.Reads(s, biomassTopic)
	b.grid = s.Grid("Carbon Value", max(s.Plot.Width, s.Plot.Height))
	members := func(prefix string) (all []grid.Member[float32]) {
		for species := range s.Project.Species {
			all = append(all, engine.GridMember[float32](s, b.grid, prefix+strconv.Itoa(species)))
		}
		return all
	}
	b.value, b.carbon = members("value_"), members("carbon_")

	// A total covers all stages, so two behaviors cannot share a species.
	whole := make(pop.Scope, len(s.Project.Species))
	for species := range whole {
		if s.Apply.Uses(species) {
			whole[species] = forest.Crowned
		}
	}
	s.Registers(totalsTopic, whole)
	return nil
}

// Populate implements engine.Populator.
func (b *Carbon) Populate(t *engine.Tick) error { return b.Run(t) }

// Run implements engine.Behavior.
func (b *Carbon) Run(t *engine.Tick) error {
	trees, cells := b.trees, b.grid.Cells()
	if err := b.measure(t, func(row, species int) float64 { return b.biomass.At(row) * b.Share[species] / 100 }); err != nil {
		return err
	}
	totals := make([]float64, len(b.carbon)*cells)
	for row := range trees.Len() {
		if trees.Active(b.scope, row) {
			totals[trees.SpeciesOf(row)*cells+b.grid.CellAt(trees.X.At(row), trees.Y.At(row))] += b.values.At(row)
		}
	}
	for i, total := range totals {
		if species, cell := i/cells, i%cells; b.scope.Uses(species) {
			b.carbon[species].V[cell], b.value[species].V[cell] = float32(total), float32(total*b.Price)
		}
	}
	return nil
}
