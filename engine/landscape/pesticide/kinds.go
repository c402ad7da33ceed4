// Package pesticide follows a sprayed product on a grid.
package pesticide

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	Kind,
	TableKind,
}
