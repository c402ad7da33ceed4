package nci

import (
	"alma/engine/detmath"
	"alma/engine/param"
)

// SizeEffect chooses how a tree's own size matters.
type SizeEffect uint8

// In the order of SORTIE-ND's codes, as all choices in this package are unless they say otherwise.
const (
	noSize SizeEffect = iota
	lognormalSize
	boundedSize
	powerSize
	shiftedSize
	compoundSize
	infestedShiftedSize
	infestedCompoundSize
	heightSize
)

// Choices implements param.Chooser.
func (SizeEffect) Choices() []string {
	return []string{
		"none", "lognormal", "bounded lognormal", "power", "shifted lognormal", "compound exponential",
		"lognormal by infestation", "exponential by infestation", "height",
	}
}

// Size is the effect of a tree's own diameter.
type Size struct {
	Effect   SizeEffect `doc:"The equation" default:"lognormal" sortie:"nciWhichSizeEffect"`
	Hump     `when:"effect=lognormal|effect=bounded lognormal|effect=shifted lognormal|effect=lognormal by infestation" sortie:"nciSizeEffect"`
	Shift    param.BySpecies `doc:"Xp: added to the diameter in the lognormal curve" unit:"cm" default:"0" when:"effect=shifted lognormal|effect=lognormal by infestation" sortie:"nciSizeEffectXp"`
	Smallest param.BySpecies `doc:"A thinner tree counts as having this diameter" unit:"cm" default:"0" when:"effect=bounded lognormal|effect=shifted lognormal|effect=lognormal by infestation" sortie:"nciSizeEffectLowerBound"`
	Scale    param.BySpecies `doc:"Effect = scale × diameter^exponent" default:"0.2" when:"effect=power" sortie:"nciSizeEffectA"`
	Exponent param.BySpecies `doc:"Effect = scale × diameter^exponent" default:"0.4" when:"effect=power" sortie:"nciSizeEffectB"`
	Compound `when:"effect=compound exponential|effect=exponential by infestation" sortie:"nciSizeEffect"`
	Scaler   float64         `doc:"x = scaler × diameter. With infestation it is always 0.01" unit:"1/cm" default:"0.01" when:"effect=compound exponential" sortie:"nciSizeEffectSizeScaler?"`
	HeightA  param.BySpecies `doc:"a in 1 − a exp(b × height), with the height that the allometry gives" default:"0.9" when:"effect=height" sortie:"nciSizeEffectExpHeightA"`
	HeightB  param.BySpecies `doc:"b in 1 − a exp(b × height)" unit:"1/m" default:"-0.5" when:"effect=height" sortie:"nciSizeEffectExpHeightB"`
	Infested infestedSize    `label:"infested trees" sortie:"nciSizeEffectInf"`
}

type infestedSize struct {
	Hump     `when:"effect=lognormal by infestation" sortie:"{}"`
	Shift    param.BySpecies `doc:"Xp: added to the diameter in the lognormal curve" unit:"cm" default:"0" when:"effect=lognormal by infestation" sortie:"{}Xp"`
	Compound `when:"effect=exponential by infestation" sortie:"{}"`
}

// Hump is a lognormal curve of diameter.
type Hump struct {
	Mode  param.BySpecies `doc:"X0 in exp(−(ln(diameter / X0) / Xb)² / 2)" unit:"cm" above:"0" default:"30" sortie:"{}X0"`
	Width param.BySpecies `doc:"Xb in exp(−(ln(diameter / X0) / Xb)² / 2)" default:"1.5" sortie:"{}Xb"`
}

func (h *Hump) at(species int, diameter float64) float64 {
	return Lognormal(diameter, h.Mode[species], h.Width[species])
}

// Compound is a curve that rises from small sizes and falls again.
type Compound struct {
	A param.BySpecies `doc:"a in (1 − a exp(b x)) exp(c x^d), where x is the scaled diameter" default:"0.9" sortie:"{}A"`
	B param.BySpecies `doc:"b in (1 − a exp(b x)) exp(c x^d)" default:"-20" sortie:"{}B"`
	C param.BySpecies `doc:"c in (1 − a exp(b x)) exp(c x^d)" default:"-1" sortie:"{}C"`
	D param.BySpecies `doc:"d in (1 − a exp(b x)) exp(c x^d)" default:"2" sortie:"{}D"`
}

func (c *Compound) at(species int, x float64) float64 {
	return rising(c.A[species], c.B[species], x) * detmath.Exp(c.C[species]*detmath.Pow(x, c.D[species]))
}

func rising(a, b, x float64) float64 { return 1 - a*detmath.Exp(b*x) }

// IsLognormal reports whether the effect uses Mode and Width.
func (z *Size) IsLognormal() bool {
	return z.Effect == lognormalSize || z.Effect == boundedSize || z.Effect == shiftedSize || z.Effect == infestedShiftedSize
}

func (z *Size) readsInfestation() bool {
	return z.Effect == infestedShiftedSize || z.Effect == infestedCompoundSize
}

func (e *Effects) sizeEffect(row, species int, diameter float64) float64 {
	z, height := &e.Size, 0.0
	if z.Effect == heightSize {
		height = e.trees.Allometry.Height(species, e.trees.Stage.V[row], diameter)
	}
	return z.effect(species, diameter, height, z.readsInfestation() && e.infested.V[row] != 0)
}

func (z *Size) effect(species int, diameter, height float64, infested bool) float64 {
	const metresPerCm = 0.01
	hump, shift, compound := &z.Hump, z.Shift, &z.Compound
	if infested {
		hump, shift, compound = &z.Infested.Hump, z.Infested.Shift, &z.Infested.Compound
	}
	switch z.Effect {
	case lognormalSize:
		return hump.at(species, diameter)
	case boundedSize:
		return hump.at(species, max(diameter, z.Smallest[species]))
	case shiftedSize, infestedShiftedSize:
		return hump.at(species, max(diameter, z.Smallest[species])+shift[species])
	case powerSize:
		return fraction(z.Scale[species] * detmath.Pow(diameter, z.Exponent[species]))
	case compoundSize:
		return fraction(compound.at(species, diameter*z.Scaler))
	case infestedCompoundSize:
		return fraction(compound.at(species, diameter*metresPerCm))
	case heightSize:
		return fraction(rising(z.HeightA[species], z.HeightB[species], height))
	default:
		return 1
	}
}
