// Package disturbance holds harvests, plantings and outbreaks.
package disturbance

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{}
