package engine

import "slices"

// Remark tells the user what a part left out of a data file. Remarks follow the notes of the
// project's origin, in the simulation's copy.
func (s *Setup) Remark(notes ...string) {
	s.Project.Origin.Notes = slices.Concat(s.Project.Origin.Notes, notes)
}

// Surfaces returns those added so far, which in a Finally check is all of them.
func (s *Setup) Surfaces() []Surface { return s.sim.Surfaces() }
