// Package probe writes ALMaSS's output files.
package probe

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{}
