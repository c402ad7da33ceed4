package nci

import (
	"math"

	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// Term chooses what is summed over a tree's neighbours.
type Term uint8

// The terms. SORTIE-ND has each of the last three twice, with and without a reference DBH.
const (
	NoTerm Term = iota
	Standard
	WithDamage
	LargerCount
	BasalArea
	WithSeedlings
	AreaAndRatio
	StandardAndRatio
	WarmthAndRatio
)

// Choices implements param.Chooser.
func (Term) Choices() []string {
	return []string{
		"none", "standard", "with damage", "larger neighbours", "basal area", "with seedlings",
		"basal area and ratio", "standard and ratio", "temperature and ratio",
	}
}

// Index says how neighbours add up to the competition that the crowding effect takes.
type Index struct {
	Term Term `doc:"Standard: the sum of lambda × size^alpha / distance^beta. Others count larger neighbours or sum basal area. The ratio is a neighbour's mean basal area over the tree's own. With none, the index is 1" default:"standard"`

	Radius   param.BySpecies `doc:"Neighbours count within this distance" unit:"m" min:"0" default:"10" when:"term=standard|term=with damage|term=larger neighbours|term=basal area|term=with seedlings" sortie:"nciMaxCrowdingRadius"`
	Smallest param.BySpecies `doc:"Trees of this species compete from this DBH; with seedlings, from this diameter at 10 cm" label:"Smallest neighbour" unit:"cm" min:"0" default:"0" for:"all" when:"term=standard|term=with damage|term=larger neighbours|term=basal area|term=with seedlings|term=standard and ratio|term=temperature and ratio" sortie:"nciMinNeighborDBH"`

	Exponents `when:"term=standard|term=with damage|term=with seedlings|term=standard and ratio|term=temperature and ratio"`
	Lambda    param.ByPair `doc:"Effect of a neighbour of one species on a tree of another" default:"1" when:"term=standard|term=with damage|term=with seedlings|term=standard and ratio" sortie:"nci*NeighborLambda"`
	Divisor   float64      `doc:"A neighbour's size is its diameter divided by this" unit:"cm" above:"0" default:"100" when:"term=standard|term=with damage|term=with seedlings" sortie:"nciDbhDivisor"`
	Snags     bool         `doc:"Snags compete too" label:"Count snags" when:"term=standard|term=with damage|term=with seedlings" sortie:"nciIncludeSnagsInNCI"`

	MediumDamage param.BySpecies `doc:"Share of its effect that a neighbour with medium storm damage keeps, by the species that it acts on" min:"0" max:"1" default:"1" when:"term=with damage" sortie:"nciNeighStormEffMedDmg?"`
	FullDamage   param.BySpecies `doc:"The same for full storm damage" min:"0" max:"1" default:"1" when:"term=with damage" sortie:"nciNeighStormEffFullDmg?"`

	AreaDivisor float64 `doc:"The neighbours' basal area is divided by this" unit:"cm²" above:"0" default:"10000" when:"term=basal area" sortie:"nciBADivisor"`
	OnlyLarger  bool    `doc:"Only neighbours thicker than the tree count" when:"term=basal area" sortie:"nciBAOnlyLargerNeighbors"`

	Ratio      `when:"term=basal area and ratio|term=standard and ratio|term=temperature and ratio"`
	Multiplier float64      `doc:"A neighbour's size is its DBH times this" unit:"1/cm" above:"0" default:"0.01" when:"term=standard and ratio|term=temperature and ratio" sortie:"nciDbhAdjustor"`
	Warmth     warmthLambda `label:"lambda by temperature" when:"term=temperature and ratio"`
}

// Exponents weigh a neighbour by size and distance.
type Exponents struct {
	Alpha param.BySpecies `doc:"Exponent of a neighbour's size" default:"2" sortie:"nciAlpha"`
	Beta  param.BySpecies `doc:"Exponent of the distance to a neighbour" default:"1" sortie:"nciBeta"`
}

// Ratio holds what the terms with a basal area ratio share.
type Ratio struct {
	AdultRadius   param.BySpecies `doc:"Adult neighbours count within this distance" unit:"m" min:"0" default:"10" sortie:"nciMaxAdultCrowdingRadius"`
	SaplingRadius param.BySpecies `doc:"Sapling neighbours count within this distance" unit:"m" min:"0" default:"3" sortie:"nciMaxSaplingCrowdingRadius"`
	ReferenceDBH  float64         `doc:"The ratio is taken to a tree of this DBH; empty for each tree's own" unit:"cm" above:"0" optional:"true"`
}

type warmthLambda struct {
	Peak    param.ByPair `doc:"Xa: lambda = Xa × exp(−((temperature − X0) / Xb)² / 2)" default:"1" sortie:"nci*NeighborLambdaXa"`
	Optimum param.ByPair `doc:"X0: where lambda is greatest" unit:"K" default:"283" sortie:"nci*NeighborLambdaX0"`
	Width   param.ByPair `doc:"Xb: how slowly lambda falls on either side" unit:"K" default:"10" sortie:"nci*NeighborLambdaXb"`
}

func (ix *Index) hasRatio() bool { return ix.Term >= AreaAndRatio }

func (ix *Index) onlyLarger() bool {
	return ix.Term == LargerCount || ix.Term == BasalArea && ix.OnlyLarger
}

func (ix *Index) check(scope pop.Scope) error {
	if scope.Stages().Has(forest.Seedling) && (ix.onlyLarger() || ix.hasRatio() && math.IsNaN(ix.ReferenceDBH)) {
		return param.Problemf("index.term", "%q compares neighbours with the tree's DBH, which seedlings lack; "+
			"choose another term or do not apply this to seedlings", ix.Term.Choices()[ix.Term])
	}
	return nil
}

// weighsDistance reports whether the term is a sum of lambda × size^alpha / distance^beta.
func (ix *Index) weighsDistance() bool {
	return ix.Term != LargerCount && ix.Term != BasalArea && ix.Term != AreaAndRatio
}

// rivals returns the stages that compete.
func (ix *Index) rivals() pop.Stages {
	stages := pop.Only(forest.Sapling, forest.Adult)
	if ix.Term == WithSeedlings {
		stages |= pop.Only(forest.Seedling)
	}
	if ix.Snags && ix.weighsDistance() && !ix.hasRatio() {
		stages |= pop.Only(forest.Snag)
	}
	return stages
}

// sizeScale turns a diameter in cm into the size that alpha raises.
func (ix *Index) sizeScale() float64 {
	switch {
	case !ix.weighsDistance():
		return 1
	case ix.hasRatio():
		return ix.Multiplier
	}
	return 1 / ix.Divisor
}

func (ix *Index) lambda(target, rival int, damage forest.Damage, kelvin float64) float64 {
	switch w := &ix.Warmth; ix.Term {
	case WarmthAndRatio:
		return w.Peak[target][rival] * bell(kelvin-w.Optimum[target][rival], w.Width[target][rival])
	case WithDamage:
		return ix.Lambda[target][rival] * byDamage(damage, ix.MediumDamage[target], ix.FullDamage[target])
	default:
		return ix.Lambda[target][rival]
	}
}
