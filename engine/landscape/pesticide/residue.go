package pesticide

import "alma/engine"

// Residue is the product on the land.
var Residue = &engine.Topic{Name: "the pesticide", Maker: "Pesticide"}

type residue struct{}

func sharedResidue(s *engine.Setup) *residue {
	return engine.Common(s, func() *residue { return &residue{} })
}

func (r *residue) made() bool              { return false }
func (r *residue) at(_, _ float64) float64 { return 0 }
func (r *residue) in(int) float64          { return 0 }
