// Package skylark is the skylark, Alauda arvensis.
package skylark

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	Kind,
}
