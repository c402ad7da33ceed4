package sortie

import (
	"math"
	"slices"

	"alma/engine"
	"alma/engine/forest/disturbance"
	"alma/engine/param"
)

func init() { irregular[disturbance.PlantingKind] = readPlantings }

func readPlantings(im *importer, c *engine.Component, values *element) {
	p, planting := im.newPlan(c, "pl_", "plantings", "", disturbance.PlantingGrid), c.Params.(*disturbance.Planting)
	for _, e := range p.events(values, "plantEvent") {
		layout := p.layout(e.element)
		amounts := p.required(e.element, "pl_amountToPlant")
		shares := p.shares(amounts, func(s param.Species) bool { return slices.Contains(e.Species, s) })
		total := 0.0
		for _, s := range shares {
			total += s.value * float64(len(s.species))
		}
		const allowed = 0.011 // SORTIE-ND's 0.01, with room for rounding
		if amounts != nil && math.Abs(total-100) > allowed {
			im.fail(amounts, "the planted species add up to %.6g %%; make them add up to 100", total)
		}
		for _, s := range shares {
			batch := disturbance.Batch{Event: e.Event, Layout: layout, Share: min(100, s.value*float64(len(s.species))*(100/total))}
			batch.Species = s.species
			p.becomesRow(e.element, len(planting.Plantings))
			planting.Plantings = append(planting.Plantings, batch)
		}
	}
}

func (p *plan) layout(event *element) disturbance.Layout {
	pattern := disturbance.Pattern(p.choice(event, "spaceType", disturbance.Random.Choices()))
	value := p.number(event, "distanceOrDensity")
	if pattern == disturbance.Gridded {
		return disturbance.Layout{Pattern: pattern, Spacing: value}
	}
	return disturbance.Layout{Pattern: pattern, Density: value}
}
