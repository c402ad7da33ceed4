package nci

import (
	"alma/engine/detmath"
	"alma/engine/param"
)

// CrowdingEffect chooses how the competition index matters.
type CrowdingEffect uint8

const (
	noCrowding CrowdingEffect = iota
	_
	nestedCrowding
	sizelessCrowding
	warmthCrowding
)

// Choices implements param.Chooser.
func (CrowdingEffect) Choices() []string {
	return []string{"none", "standard", "nested", "no size", "by temperature"}
}

// Crowding is the effect of neighbours.
type Crowding struct {
	Effect    CrowdingEffect  `doc:"Standard: exp(−C × size^gamma × index^D). Nested raises size^gamma to D too. Size is the diameter, or the basal area ratio where the index has one" default:"standard" sortie:"nciWhichCrowdingEffect"`
	Slope     param.BySpecies `doc:"C: how strongly competition acts" default:"0.5" when:"effect=standard|effect=nested|effect=no size|effect=by temperature" sortie:"nciCrowdingC"`
	Steepness param.BySpecies `doc:"D: exponent of the index" default:"1" when:"effect=standard|effect=nested|effect=no size|effect=by temperature" sortie:"nciCrowdingD"`
	Gamma     param.BySpecies `doc:"Exponent of size" default:"0" when:"effect=standard|effect=nested|effect=by temperature" sortie:"nciCrowdingGamma"`
	Optimum   param.BySpecies `doc:"X0: C is multiplied by 1 − exp(−((temperature − X0) / Xb)² / 2)" unit:"K" default:"283" when:"effect=by temperature" sortie:"nciCrowdingCX0"`
	Width     param.BySpecies `doc:"Xb in that factor" unit:"K" default:"5" when:"effect=by temperature" sortie:"nciCrowdingCXb"`
}

// crowdingCurve is the one shape behind the four equations: exp(−slope × size^ofSize × index^ofIndex).
type crowdingCurve struct{ slope, ofSize, ofIndex float64 }

func (z *Crowding) curve(species int, kelvin float64) crowdingCurve {
	c := crowdingCurve{z.Slope[species], z.Gamma[species], z.Steepness[species]}
	switch z.Effect {
	case nestedCrowding:
		c.ofSize *= c.ofIndex
	case sizelessCrowding:
		c.ofSize = 0
	case warmthCrowding:
		c.slope *= 1 - bell(kelvin-z.Optimum[species], z.Width[species])
	}
	return c
}

func (e *Effects) crowdingEffect(row, species int, diameter float64) float64 {
	c, felt := &e.curves[species], e.felt[row]
	if felt.index <= 0 {
		return 1
	}
	size := diameter
	if e.Index.hasRatio() {
		size = float64(felt.ratio)
	}
	power := detmath.Exp(c.ofSize*detmath.Log(size) + c.ofIndex*detmath.Log(float64(felt.index)))
	return fraction(detmath.Exp(-c.slope * power))
}
