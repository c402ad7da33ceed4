// Package storm holds storms and the damage that they do.
package storm

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	StormsKind,
	DamageKind,
	KillerKind,
	DirectKillerKind,
}
