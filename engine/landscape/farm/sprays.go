package farm

import (
	"slices"

	"alma/engine"
	"alma/engine/landscape"
)

// Spray is one field's treatment.
type Spray struct {
	Polygon int
	// Rate is the part of the full rate.
	Rate float64
}

// Sprays lists where some operations were done today.
type Sprays struct {
	wanted landscape.Operations
	pieces [][]Spray
}

func sharedSprays(s *engine.Setup) *Sprays {
	return engine.Common(s, func() *Sprays { return &Sprays{} })
}

// Watch is for the setup of the one behavior that follows a sprayed product.
func Watch(s *engine.Setup, operations landscape.Operations) *Sprays {
	s.Reads(landscape.FarmWork, engine.Anywhere)
	watched := sharedSprays(s)
	watched.wanted = operations
	return watched
}

// Today returns them in the order of the polygons.
func (s *Sprays) Today() []Spray { return slices.Concat(s.pieces...) }
