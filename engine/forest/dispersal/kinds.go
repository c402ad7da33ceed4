package dispersal

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	SpatialKind,
	GapKind,
	NonSpatialKind,
	SeedbedSurvivalKind,
	GapSeedbedSurvivalKind,
	GerminationKind,
	EstablishmentKind,
}

// Sections holds the sections that they share.
var Sections = []*engine.Kind{SeedRainKind}
