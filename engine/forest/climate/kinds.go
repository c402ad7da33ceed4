package climate

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	TemperatureChangeKind,
	PrecipitationChangeKind,
	RecordsKind,
}

// Sections holds the sections that they share.
var Sections = []*engine.Kind{Kind}
