package mortality

import (
	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// SenescenceKind kills old trees.
var SenescenceKind = &engine.Kind{
	Name: "senescence", Title: "Senescence", Family: Family, New: engine.Make[Senescence],
	Doc:    "The yearly chance of dying rises with diameter: its log-odds are alpha + beta × (DBH − onset).",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(pop.Only(forest.Sapling, forest.Adult), pop.Only(forest.Adult)),
	Checked: "Means over seeds on a reference stand.",
	Sortie:  []engine.SortieName{{Name: "Senescence"}},
}

// Senescence is mortality that rises with diameter.
type Senescence struct {
	Plateau int             `doc:"The chance stops rising 1 cm below this DBH" unit:"cm" min:"1" max:"2000" default:"100" sortie:"mo_dbhAtAsympMaxMort?"`
	Alpha   param.BySpecies `doc:"Log-odds of dying in a year at the onset diameter" default:"-4" sortie:"mo_senescenceAlpha"`
	Beta    param.BySpecies `doc:"Rise in log-odds per centimetre" unit:"1/cm" default:"0.1" sortie:"mo_senescenceBeta"`
	Onset   param.BySpecies `doc:"DBH where senescence begins" unit:"cm" min:"0" default:"70" sortie:"mo_dbhAtOnsetOfSenescence"`

	byChance
	// perStep holds each species' probability at whole centimetres, as SORTIE-ND tabulates it.
	perStep [][]float64
}

// Setup implements engine.Part.
func (b *Senescence) Setup(s *engine.Setup) error {
	b.attach(s)
	return nil
}

func (b *Senescence) yearly(species int, dbh float64) float64 {
	logOdds := b.Alpha[species] + b.Beta[species]*(dbh-b.Onset[species])
	return 1 / (1 + detmath.Exp(-logOdds))
}

// Curves implements engine.Curved.
func (b *Senescence) Curves(*engine.Project) []engine.Curve {
	return []engine.Curve{{Title: "Death against size", X: "DBH (cm)", Y: "Chance of dying in a year", To: float64(b.Plateau), At: b.yearly}}
}

// Run implements engine.Behavior.
func (b *Senescence) Run(t *engine.Tick) error {
	for species := len(b.perStep); species < len(b.Alpha); species++ {
		table := make([]float64, b.Plateau)
		for dbh := range table {
			table[dbh] = compounded(b.yearly(species, float64(dbh)), t.Period.Years())
		}
		b.perStep = append(b.perStep, table)
	}
	return b.kill(t, func(row, species int) float64 {
		table, dbh := b.perStep[species], b.trees.DBH.At(row)
		whole := int(dbh)
		if whole >= len(table)-1 {
			return table[len(table)-1]
		}
		return table[whole] + (dbh-float64(whole))*(table[whole+1]-table[whole])
	})
}
