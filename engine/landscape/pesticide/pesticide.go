package pesticide

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/detmath"
	"alma/engine/landscape"
	"alma/engine/landscape/farm"
	"alma/engine/param"
	"alma/engine/sched"
)

// Kind sprays the product and lets it decay.
var Kind = &engine.Kind{
	Name: "pesticide", Title: "Pesticide", Family: landscape.Family, New: engine.Make[Pesticide], Needs: landscape.Needs,
	Doc: "A product goes onto a grid wherever a crop's plan sprays it. Some drifts over the edge of the sprayed area, " +
		"and all of it decays with one half-life. Animals take it up where they stand and feed.",
	Source:  "Our own rules, after the pesticide map of ALMaSS",
	Checked: "What was applied equals what is present, has decayed and has left the plot, on generated maps with any buffer and cell size.",
}

// Pesticide describes the product and how it is sprayed.
type Pesticide struct {
	Rate      float64 `doc:"Full rate of the active substance; 10 g/ha is 1 mg/m²" unit:"g/ha" min:"0" max:"1e9" default:"100"`
	HalfLife  float64 `doc:"Time in which half of it decays" unit:"days" label:"Half-life" above:"0" default:"10"`
	With      Carrier `doc:"The sprays that carry it, besides the plans' rows that say spray product"`
	FirstYear int     `doc:"First year of use; 0 includes the start-up" min:"0" max:"1000000" default:"0"`
	LastYear  int     `doc:"Last year of use; 0 for no end" min:"0" max:"1000000" default:"0"`
	Buffer    int     `doc:"Strip left unsprayed inside each field's edge; one as wide as the drift's reach keeps it all in" unit:"m" min:"0" max:"200" default:"0"`
	Drift     Drift
	Cell      int `doc:"Side of the grid's cells" unit:"m" min:"1" max:"1000" default:"5"`

	sprays  *farm.Sprays
	residue *residue
	sprayer *sprayer
}

// Drift is the deposit beyond the sprayed area, which falls off as a power of the distance.
type Drift struct {
	Share float64 `doc:"Deposit on the first metre beyond the sprayed area, as a share of the rate" min:"0" max:"0.25" default:"0.03"`
	Fall  float64 `doc:"Power of the distance by which the deposit falls" min:"0" max:"10" default:"1"`
	Reach int     `doc:"Distance beyond which nothing lands" unit:"m" min:"0" max:"200" default:"10"`
}

// Carrier says which sprays hold the product.
type Carrier uint8

// Choices implements param.Chooser.
func (Carrier) Choices() []string { return []string{"insecticide", "herbicide", "fungicide", "none"} }

func (c Carrier) operations() landscape.Operations {
	return landscape.Only(landscape.Product, [...]landscape.Operation{
		landscape.Insecticide, landscape.Herbicide, landscape.Fungicide, landscape.Product,
	}[c])
}

// Setup implements engine.Part.
func (b *Pesticide) Setup(s *engine.Setup) error {
	const mgPerM2 = 0.1 // of 1 g/ha
	land := landscape.Tend(s)
	s.Registers(Residue, engine.Anywhere)
	b.sprays, b.residue = farm.Watch(s, b.With.operations()), sharedResidue(s)
	if b.LastYear != 0 && b.LastYear < b.FirstYear {
		return param.Problemf("last_year", "%d is before first_year, %d; raise it, or enter 0 for no end", b.LastYear, b.FirstYear)
	}
	b.residue.init(land, b.Cell, b.Rate*mgPerM2)
	b.sprayer = newSprayer(land.Map, b.residue.tiling, s.Plot.Torus, b.Buffer, b.Drift)
	s.Keep("residue", b.residue)
	s.AddSurface(b.residue)
	s.AddGauge(b.residue)
	return nil
}

// Run implements engine.Behavior.
func (b *Pesticide) Run(t *engine.Tick) error {
	b.residue.decay(detmath.Pow(0.5, 1/b.HalfLife))
	year := 0
	if t.Now > 0 {
		year = int((t.Now-1)/clock.Year) + 1
	}
	sprays := b.sprays.Today()
	if len(sprays) == 0 || year < b.FirstYear || b.LastYear != 0 && year > b.LastYear {
		return nil
	}
	b.sprayer.survey()
	fresh := make([]*footprint, len(sprays))
	err := t.Pool.Each(len(sprays), 4, func(piece sched.Piece) error {
		for i := piece.Low; i < piece.High; i++ {
			fresh[i] = b.sprayer.footprint(sprays[i].Polygon)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, spray := range sprays {
		b.sprayer.known[spray.Polygon] = fresh[i]
		b.residue.add(fresh[i], spray.Rate)
	}
	return nil
}
