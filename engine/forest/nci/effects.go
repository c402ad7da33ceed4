// Package nci holds the effects by which NCI growth and NCI mortality reduce a species' best rate.
// NCI stands for neighbourhood competition index.
package nci

import (
	"errors"
	"strings"

	"alma/engine"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/forest/climate"
	"alma/engine/param"
	"alma/engine/pop"
)

// Source cites the equations.
const Source = "SORTIE-ND user manual; its source code for the options that the manual leaves out"

// Differences lists where the effects depart from SORTIE-ND.
var Differences = []string{
	"Neighbours are found across the edge of a torus of any size. SORTIE-ND misses some unless the sides are multiples of 8 m " +
		"and the radius is well under half a side; near half it counts some twice.",
	"A neighbour marked as dead of natural causes competes until it is removed, in every index. SORTIE-ND's basal area index alone drops it at once.",
	"The infestation effects read the member " + InfestationMember + ", which a tree map can give. SORTIE-ND refuses them without an infestation behavior.",
}

// InfestationMember holds the years for which a tree has had a pest, or 0.
const InfestationMember = "years_infested"

// Effects is the product of up to eight factors, each kept between 0 and 1.
type Effects struct {
	Size          Size
	Crowding      Crowding
	Index         Index `label:"Competition index"`
	Shading       Shading
	Damage        Damage `label:"Storm damage"`
	Precipitation Precipitation
	Temperature   Temperature
	Nitrogen      Nitrogen
	Infection     Infection

	trees   *forest.Trees
	climate *climate.Climate
	scope   pop.Scope
	light   column.Real
	// infested is nil unless an effect reads it, and damage unless a behavior writes it.
	infested, damage *column.Of[int32]
	// weather is the product of the climate's effects on each species.
	weather []float64
	neighbourhoods
}

// Attach asks for what the chosen effects read. The behavior's kind must list climate.Needs.
func (e *Effects) Attach(s *engine.Setup) {
	e.trees, e.climate, e.scope = forest.Attach(s), engine.Shared[*climate.Climate](s), s.Apply
	e.weather = make([]float64, len(s.Project.Species))
	if e.Shading.Effect != noShading {
		e.light = e.trees.Reads(s, forest.Light)
	}
	if e.Infection.Effect != noInfection || e.Size.readsInfestation() {
		var err error
		e.infested, err = pop.Register[int32](e.trees.Table, InfestationMember, s.Apply)
		s.Note(err)
	}
	s.Finally(func() error {
		if m := e.trees.Member(forest.DamageMember); m != nil {
			e.damage, _ = m.Column.(*column.Of[int32])
		}
		return nil
	})
	now := e.climate.Now()
	e.Precipitation.attach(s, "last precipitation", e.Precipitation.of(now.Year))
	e.Temperature.attach(s, "last temperature", now.Temperature)
	s.Note(e.Index.check(s.Apply))
	s.Note(e.checkWidths(s))
}

// checkWidths refuses a curve of no width. A negative width is allowed, because fits produce them.
func (e *Effects) checkWidths(s *engine.Setup) error {
	var problems param.Problems
	block := param.Bind(e, "", s.Project.Species)
	block.Applies = s.Apply.Uses
	for _, f := range block.Fields {
		if !strings.HasSuffix(f.Key, "width") || !block.Shown(f) {
			continue
		}
		for c := range block.Cells(f) {
			if width, _ := param.As[float64](c); *width == 0 && block.Used(c) {
				problems.Add(c.Key(), errors.New("the equation divides by this, so it cannot be 0; enter another number"))
			}
		}
	}
	return problems.Err()
}

// Survey works out the climate's effects and each tree's competition. Call it first in each tick.
func (e *Effects) Survey(t *engine.Tick) error {
	now := e.climate.Now()
	rain, warmth := e.Precipitation.observe(now), e.Temperature.observe(now)
	for species := range e.weather {
		e.weather[species] = e.Precipitation.at(species, rain) * e.Temperature.at(species, warmth) *
			e.Nitrogen.at(species, now.NitrogenDeposition)
	}
	if e.Crowding.Effect == noCrowding {
		return nil
	}
	return e.surveyCrowding(t.Pool, now.Temperature+zeroCelsius)
}

// Diameter returns the diameter that the effects go by: at 10 cm for a seedling, and otherwise DBH.
func (e *Effects) Diameter(row int) float64 {
	if e.trees.Stage.V[row] == forest.Seedling {
		return e.trees.Diam10.At(row)
	}
	return e.trees.DBH.At(row)
}

// Steady returns the product of the effects that hold for the whole step.
func (e *Effects) Steady(row, species int) float64 {
	product := e.weather[species]
	if e.Shading.Effect != noShading {
		product *= e.Shading.at(species, e.light.At(row))
	}
	if e.Damage.Effect != noDamage {
		product *= e.Damage.at(species, e.damageOf(row))
	}
	if e.Infection.Effect != noInfection {
		product *= e.Infection.at(species, e.infested.V[row], e.Diameter(row))
	}
	return product
}

// AtDiameter returns the product of the effects that change as a tree grows: size and crowding.
func (e *Effects) AtDiameter(row, species int, diameter float64) float64 {
	product := e.sizeEffect(row, species, diameter)
	if e.Crowding.Effect != noCrowding {
		product *= e.crowdingEffect(row, species, diameter)
	}
	return product
}

func (e *Effects) damageOf(row int) forest.Damage {
	if e.damage == nil {
		return forest.Undamaged
	}
	return forest.DamageOf(e.damage.V[row])
}

// fraction keeps an effect between 0 and 1. NaN stays, for the behavior to report.
func fraction(effect float64) float64 {
	switch {
	case effect < 0:
		return 0
	case effect > 1:
		return 1
	}
	return effect
}

// bell is the Gaussian curve with a peak of 1, at a distance from the peak.
func bell(distance, width float64) float64 {
	z := distance / width
	return detmath.Exp(-0.5 * z * z)
}

// Lognormal is the lognormal curve with a peak of 1 at the mode.
func Lognormal(x, mode, width float64) float64 { return bell(detmath.Log(x/mode), width) }
