// Package snag holds the decay and fall of standing dead trees.
package snag

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{}
