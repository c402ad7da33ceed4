// Package climate holds the climate of the plot and the behaviors that change it.
package climate

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{}

// Sections holds the sections that they share.
var Sections = []*engine.Kind{}
