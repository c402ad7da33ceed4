// Package substrate holds what covers the forest floor.
package substrate

import "alma/engine"

// Family is the catalogue's family of behaviors that track the forest floor.
const Family engine.Family = "substrate"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	SimpleKind,
	DetailedKind,
}
