package analysis

import (
	"math"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// BiomassKind weighs trees by published equations of DBH.
var BiomassKind = &engine.Kind{
	Name: "biomass", Title: "Biomass by dimension analysis", Family: Family, New: engine.Make[Biomass],
	Doc: "Gives each tree the member biomass, in tonnes, by one of nine equations for biomass B from a size x: " +
		"(1) log₁₀ B = a + b log₁₀ x^c; (2) ln B = a + b x + c ln x^d; (3) ln B = a + b ln x + c (d + e ln x); " +
		"(4) B = a + b x + c x^d; (5) B = a + b x + c x² + d x³; (6) B = a exp(b + c ln x + d x); " +
		"(7) B = a + b x^c / (x^c + d); (8) log₁₀₀ B = a + b log₁₀ x; (9) ln B = ln a + b ln x. " +
		"As in SORTIE-ND, a centimetre counts as 0.394 inches and a pound as 0.454 kg.",
	Source: "Jenkins et al. 2004, table 6, as cited in the SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Crowned, pop.Only(forest.Sapling, forest.Adult)),
	Checked: "Tree by tree against the original, with every equation and unit.",
	Sortie:  []engine.SortieName{{Name: "DimensionAnalysis"}},
}

var biomassTopic = &engine.Topic{Name: "biomass", Maker: "biomass by dimension analysis", Stages: forest.StageNames}

// Biomass is the dry weight of each tree.
type Biomass struct {
	Equation    param.Each[int]        `doc:"The number of the equation" min:"1" max:"9" default:"9" sortie:"bi_eqID"`
	Size        param.Each[Size]       `doc:"What x stands for" default:"DBH" sortie:"bi_whatDia"`
	DBHUnit     param.Each[LengthUnit] `doc:"The unit of DBH for which the coefficients were fitted" default:"cm" sortie:"bi_dbhUnits"`
	BiomassUnit param.Each[MassUnit]   `doc:"The unit in which the equation gives biomass" default:"kg" sortie:"bi_biomassUnits"`
	A           param.BySpecies        `doc:"Coefficient a" default:"0.13" sortie:"bi_a"`
	B           param.BySpecies        `doc:"Coefficient b" default:"2.4" sortie:"bi_b"`
	C           param.BySpecies        `doc:"Coefficient c, in equations 1 to 7" default:"0" sortie:"bi_c"`
	D           param.BySpecies        `doc:"Coefficient d, in equations 2 to 7" default:"0" sortie:"bi_d"`
	E           param.BySpecies        `doc:"Coefficient e, in equation 3" default:"0" sortie:"bi_e"`
	Corrected   param.Each[bool]       `doc:"Multiply the biomass by the correction" default:"false" sortie:"bi_useCorrectionFactor"`
	Correction  param.BySpecies        `doc:"Factor that removes the bias of an equation fitted to logarithms" default:"1" sortie:"bi_correctionFactorValue"`

	gauge
}

// The choices of a biomass equation, each in the order of SORTIE-ND's codes.
type (
	// Size chooses the equation's variable.
	Size uint8
	// LengthUnit chooses the unit of DBH.
	LengthUnit uint8
	// MassUnit chooses the unit of biomass.
	MassUnit uint8
)

const dbhSquared Size = 1

// Choices implements param.Chooser.
func (Size) Choices() []string { return []string{"DBH", "DBH squared"} }

// Choices implements param.Chooser.
func (LengthUnit) Choices() []string { return []string{"mm", "cm", "in"} }

func (u LengthUnit) perCentimetre() float64 { return [...]float64{10, 1, 0.394}[u] }

// Choices implements param.Chooser.
func (MassUnit) Choices() []string { return []string{"g", "kg", "lb"} }

func (u MassUnit) tonnes() float64 { return [...]float64{1e-6, 1e-3, 0.454e-3}[u] }

// Setup implements engine.Part.
func (b *Biomass) Setup(s *engine.Setup) error {
	b.attach(s, biomassTopic)
	return nil
}

// Populate implements engine.Populator.
func (b *Biomass) Populate(t *engine.Tick) error { return b.Run(t) }

// Run implements engine.Behavior.
func (b *Biomass) Run(t *engine.Tick) error {
	return b.measure(t, func(row, species int) float64 {
		x := b.trees.DBH.At(row) * b.DBHUnit[species].perCentimetre()
		if b.Size[species] == dbhSquared {
			x *= x
		}
		tonnes := b.evaluate(species, x) * b.BiomassUnit[species].tonnes()
		if b.Corrected[species] {
			tonnes *= b.Correction[species]
		}
		return tonnes
	})
}

func (b *Biomass) evaluate(s int, x float64) float64 {
	a, slope, c, d, logX := b.A[s], b.B[s], b.C[s], b.D[s], detmath.Log(x)
	switch b.Equation[s] {
	case 1:
		return detmath.Exp(a*math.Ln10 + slope*c*logX)
	case 2:
		return detmath.Exp(a + slope*x + c*d*logX)
	case 3:
		return detmath.Exp(a + slope*logX + c*(d+b.E[s]*logX))
	case 4:
		return a + slope*x + c*detmath.Exp(d*logX)
	case 5:
		return a + x*(slope+x*(c+x*d))
	case 6:
		return a * detmath.Exp(slope+c*logX+d*x)
	case 7:
		return a + slope/(1+d*detmath.Exp(-c*logX))
	case 8:
		return detmath.Exp(2 * (a*math.Ln10 + slope*logX))
	default:
		return detmath.Exp(detmath.Log(a) + slope*logX)
	}
}
