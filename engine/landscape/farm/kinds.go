// Package farm carries out rotations and crop plans.
package farm

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{Kind}
