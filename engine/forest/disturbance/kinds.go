// Package disturbance holds harvests, plantings and outbreaks.
package disturbance

import "alma/engine"

// Family is the catalogue's family of planned events.
const Family engine.Family = "disturbance"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	SelectionKind,
	HarvestKind,
	EpisodicMortalityKind,
	PlantingKind,
}
