package analysis

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	AgeKind,
	VolumeKind,
	BiomassKind,
	CarbonKind,
}
