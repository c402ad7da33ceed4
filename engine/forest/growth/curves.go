package growth

import (
	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest/nci"
	"alma/engine/param"
)

// LinearKind is growth in step with light.
var LinearKind = curvedKind[linear]("SimpleLinearGrowth", engine.Kind{
	Name: "linear-growth", Title: "Linear growth", Doc: "A year's growth is intercept + slope × light, whatever the tree's size.",
})

type linear struct {
	Intercept param.BySpecies `doc:"Growth in the dark" default:"0.2" sortie:"{}SimpleLinearIntercept"`
	Slope     param.BySpecies `doc:"Gain for each percent of light" default:"0.03" sortie:"{}SimpleLinearSlope"`
}

func (linear) atDiameter(int, float64) float64 { return 1 }

func (c linear) inLight(s int, light float64) float64 { return c.Intercept[s] + c.Slope[s]*light }

// ShadedLinearKind is growth in step with diameter, reduced by shade.
var ShadedLinearKind = curvedKind[shadedLinear]("ShadedLinearGrowth", engine.Kind{
	Name: "shaded-linear-growth", Title: "Shaded linear growth",
	Doc: "A year's growth is (intercept + slope × diameter) × (light / 100)^shade exponent.",
})

type shadedLinear struct {
	BySize  `sortie:"{}ShadedLinear"`
	ByShade `sortie:"{}ShadedLinearShadeExp"`
}

// BySize is growth in full light that rises with diameter.
type BySize struct {
	Intercept param.BySpecies `doc:"Growth of the thinnest tree in full light" default:"2" sortie:"{}Intercept"`
	Slope     param.BySpecies `doc:"Gain for each cm of diameter" unit:"1/cm" default:"0.1" sortie:"{}Slope"`
}

func (c BySize) atDiameter(s int, diameter float64) float64 {
	return c.Intercept[s] + c.Slope[s]*diameter
}

// ByShade reduces growth by a power of the share of light.
type ByShade struct {
	ShadeExponent param.BySpecies `doc:"The higher it is, the more shade slows growth" default:"0.8" sortie:"{}"`
}

func (c ByShade) inLight(s int, light float64) float64 {
	return detmath.Pow(light/100, c.ShadeExponent[s])
}

// LogisticKind is growth that levels off with light.
var LogisticKind = curvedKind[logistic]("LogisticGrowth", engine.Kind{
	Name: "logistic-growth", Title: "Logistic growth",
	Doc: "A year's growth is asymptote / (1 + exp(offset − steepness × light)), whatever the tree's size.",
})

type logistic struct {
	Asymptote param.BySpecies `doc:"Growth in full light" default:"3" sortie:"{}AsympGrowthAtFullLight"`
	Sigmoid   `sortie:"{}"`
}

func (c logistic) atDiameter(s int, _ float64) float64 { return c.Asymptote[s] }

// Sigmoid reduces growth by a logistic curve of light. SORTIE-ND letters its two values by their
// place in each equation.
type Sigmoid struct {
	Offset    param.BySpecies `doc:"The higher it is, the more light a tree needs" default:"2.5" sortie:"{}Shape1b|{}Shape1c"`
	Steepness param.BySpecies `doc:"How fast growth rises with each percent of light" default:"0.07" sortie:"{}Shape2c|{}Shape2d"`
}

func (c Sigmoid) inLight(s int, light float64) float64 {
	return 1 / (1 + detmath.Exp(c.Offset[s]-c.Steepness[s]*light))
}

// SizedLogisticKind is logistic growth whose asymptote rises with diameter.
var SizedLogisticKind = curvedKind[sizedLogistic]("SizeDependentLogisticGrowth", engine.Kind{
	Name: "size-logistic-growth", Title: "Size-dependent logistic growth",
	Doc: "A year's growth is (intercept + slope × diameter) / (1 + exp(offset − steepness × light)).",
})

type sizedLogistic struct {
	BySize  `sortie:"{}SizeDepLogistic"`
	Sigmoid `sortie:"{}SizeDepLogistic"`
}

// LognormalKind is growth that peaks at a diameter of 36 cm.
var LognormalKind = curvedKind[lognormal]("LognormalGrowth", engine.Kind{
	Name: "lognormal-growth", Title: "Lognormal growth",
	Doc:         "A year's growth is peak × exp(−(ln(diameter / 36) / width)² / 2) × (light / 100)^shade exponent.",
	Differences: []string{"Each behavior uses its own values. SORTIE-ND gives every lognormal behavior the first ones in the file."},
})

type lognormal struct {
	Peak    param.BySpecies `doc:"Growth in full light at a diameter of 36 cm" default:"3" sortie:"{}LognormalIncAtDiam36"`
	Width   param.BySpecies `doc:"How slowly growth falls for thinner and thicker trees" default:"2" sortie:"{}LognormalShapeParam"`
	ByShade `sortie:"{}LognormalEffectOfShade"`
}

func (c lognormal) atDiameter(s int, diameter float64) float64 {
	const fastestAt = 36
	return c.Peak[s] * nci.Lognormal(diameter, fastestAt, c.Width[s])
}
