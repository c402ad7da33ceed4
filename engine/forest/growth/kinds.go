package growth

import "alma/engine"

// Behaviors holds a line for each behavior of the package.
var Behaviors = []*engine.Kind{
	RelativeKind,
	AbsoluteKind,
	NCIKind,
	ConstantRadialKind,
	ConstantAreaKind,
	LinearKind,
	ShadedLinearKind,
	LogisticKind,
	SizedLogisticKind,
	LognormalKind,
	DoubleResourceKind,
	RelativeHeightKind,
	HeightFromDiameterKind,
	DiameterFromHeightKind,
}
