package report

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	SummaryKind,
	TreeTableKind,
	DeathTableKind,
	AnimalTableKind,
	GridTableKind,
}
