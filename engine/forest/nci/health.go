package nci

import (
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
)

// ShadingEffect chooses how the member light matters.
type ShadingEffect uint8

const (
	noShading ShadingEffect = iota
	exponentialShading
)

// Choices implements param.Chooser.
func (ShadingEffect) Choices() []string { return []string{"none", "exponential", "power"} }

// Shading is the effect of light.
type Shading struct {
	Effect      ShadingEffect   `doc:"The equation. The exponential one is made for sail light, and the power for GLI" sortie:"nciWhichShadingEffect"`
	Coefficient param.BySpecies `doc:"m in exp(−m × shade^n)" default:"1" when:"effect=exponential" sortie:"nciShadingCoefficient"`
	Exponent    param.BySpecies `doc:"n in exp(−m × shade^n)" default:"1" when:"effect=exponential" sortie:"nciShadingExponent"`
	Power       param.BySpecies `doc:"Effect = ((light − threshold) / full light)^power" default:"0.7" when:"effect=power" sortie:"nciShadingPowerA"`
	Threshold   param.BySpecies `doc:"With less light the effect is 0" default:"0" when:"effect=power" sortie:"nciShadingPowerI"`
	FullLight   float64         `doc:"The light above the threshold at which the effect reaches 1" above:"0" default:"100" when:"effect=power" sortie:"nciShadingPowerGLIScale"`
}

func (z *Shading) at(species int, light float64) float64 {
	if z.Effect == exponentialShading {
		return fraction(detmath.Exp(-z.Coefficient[species] * detmath.Pow(light, z.Exponent[species])))
	}
	return fraction(detmath.Pow(max(0, light-z.Threshold[species])/z.FullLight, z.Power[species]))
}

// DamageEffect chooses whether a tree's own storm damage matters.
type DamageEffect uint8

const noDamage DamageEffect = 0

// Choices implements param.Chooser.
func (DamageEffect) Choices() []string { return []string{"none", "by degree"} }

// Damage is the effect of storm damage.
type Damage struct {
	Effect DamageEffect    `doc:"Whether a tree's own damage matters" sortie:"nciWhichDamageEffect"`
	Medium param.BySpecies `doc:"The effect on a tree with medium damage" min:"0" max:"1" default:"1" when:"effect=by degree" sortie:"nciStormEffMedDmg"`
	Full   param.BySpecies `doc:"The effect on a tree with full damage" min:"0" max:"1" default:"1" when:"effect=by degree" sortie:"nciStormEffFullDmg"`
}

func (z *Damage) at(species int, damage forest.Damage) float64 {
	return byDamage(damage, z.Medium[species], z.Full[species])
}

func byDamage(damage forest.Damage, medium, full float64) float64 {
	return [...]float64{forest.Undamaged: 1, forest.MediumDamage: medium, forest.FullDamage: full}[damage]
}

// InfectionEffect chooses how the years since a tree was infested matter.
type InfectionEffect uint8

const (
	noInfection InfectionEffect = iota
	_
	sizedInfection
)

// Choices implements param.Chooser.
func (InfectionEffect) Choices() []string { return []string{"none", "by years", "by years and size"} }

// Infection is the effect of a pest on the trees that have it.
type Infection struct {
	Effect    InfectionEffect `doc:"The equation. With size, a lognormal curve of diameter multiplies it" sortie:"nciWhichInfectionEffect"`
	Slope     param.BySpecies `doc:"Effect = slope × ln(years infested) + intercept" default:"-0.2" when:"effect=by years|effect=by years and size" sortie:"nciInfectionEffectA"`
	Intercept param.BySpecies `doc:"The effect after one year" default:"1" when:"effect=by years|effect=by years and size" sortie:"nciInfectionEffectB"`
	Hump      `when:"effect=by years and size" sortie:"nciInfectionEffect"`
	Shift     param.BySpecies `doc:"Xp: added to the diameter in the lognormal curve" unit:"cm" default:"0" when:"effect=by years and size" sortie:"nciInfectionEffectXp"`
}

func (z *Infection) at(species int, years int32, diameter float64) float64 {
	if years == 0 {
		return 1
	}
	effect := z.Slope[species]*detmath.Log(float64(years)) + z.Intercept[species]
	if z.Effect == sizedInfection {
		effect *= z.Hump.at(species, diameter+z.Shift[species])
	}
	return fraction(effect)
}
