// Package sortieout holds the behaviors that write SORTIE-ND's output files, for the scripts that read them.
package sortieout

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	SummaryKind,
	DetailKind,
}
