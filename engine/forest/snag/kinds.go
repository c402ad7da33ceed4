// Package snag holds the decay and fall of standing dead trees.
package snag

import "alma/engine"

// Family is the catalogue's family of snag behaviors.
const Family engine.Family = "snags"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	DecayKind,
}
