package mortality

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	GMFKind,
	BCKind,
	SenescenceKind,
	StochasticKind,
	CompetitionKind,
	NCIKind,
	SelfThinningKind,
	WeibullSnagKind,
}
