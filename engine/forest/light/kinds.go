package light

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	QuadratKind,
	GLIKind,
	SailKind,
	ConstantKind,
	MapKind,
	PointsKind,
}

// Sections holds the sections that they share.
var Sections = []*engine.Kind{SkyKind}
