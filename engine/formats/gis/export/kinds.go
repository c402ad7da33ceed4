// Package export writes grids as GIS files.
package export

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	LayersKind,
}
