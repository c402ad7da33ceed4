// Package substrate holds what covers the forest floor.
package substrate

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{}
