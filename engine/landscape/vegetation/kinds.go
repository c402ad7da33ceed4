// Package vegetation grows the plants of each polygon.
package vegetation

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	Kind,
	TableKind,
}
