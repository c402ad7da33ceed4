package engine

import (
	"fmt"
	"strings"

	"alma/engine/param"
	"alma/engine/pop"
)

// Topic is something that behaviors pass to each other through a member or a grid.
type Topic struct {
	// Name is the thing in a sentence, such as "light".
	Name string
	// Maker says what to add to get it, such as "a light behavior".
	Maker string
	// Stages names the stages of the scopes used with it. A topic without them takes Anywhere.
	Stages []string
}

// Anywhere is the scope of a topic that has no species and stages.
var Anywhere = pop.Scope{1}

type role uint8

const (
	registers role = iota
	writes
	reads
	readsIfMade
	readsPrevious
)

type use struct {
	by    *entry
	role  role
	topic *Topic
	scope pop.Scope
}

func (s *Setup) declare(r role, topic *Topic, scope pop.Scope) {
	s.uses = append(s.uses, use{s.entry, r, topic, scope})
}

// Registers says that this behavior, and no other, computes a topic for the scope.
func (s *Setup) Registers(topic *Topic, scope pop.Scope) { s.declare(registers, topic, scope) }

// Writes says that this behavior adds to a topic or changes it, as others may too.
func (s *Setup) Writes(topic *Topic, scope pop.Scope) { s.declare(writes, topic, scope) }

// Reads says that a behavior above this one must compute the topic for the scope.
func (s *Setup) Reads(topic *Topic, scope pop.Scope) { s.declare(reads, topic, scope) }

// ReadsIfMade is Reads for the part of the scope that any behavior computes.
func (s *Setup) ReadsIfMade(topic *Topic, scope pop.Scope) { s.declare(readsIfMade, topic, scope) }

// ReadsPrevious says that last step's value will do, which allows feedback loops.
func (s *Setup) ReadsPrevious(topic *Topic, scope pop.Scope) { s.declare(readsPrevious, topic, scope) }

// checkOrder reports wrong orders. What is missing is known only if every part was set up.
func (s *Setup) checkOrder(complete bool) {
	for i, u := range s.uses {
		var above pop.Scope
		for _, earlier := range s.uses[:i] {
			if !earlier.makes(u.topic) || earlier.by == u.by {
				continue
			}
			above = above.Union(earlier.scope)
			if both := u.scope.Overlap(earlier.scope); u.role == registers && earlier.role == registers && both.Stages() != 0 {
				s.reportOrder(u, "%s and %s both compute %s%s. Take those from one of them.",
					s.title(earlier.by), s.title(u.by), u.topic.Name, s.describe(u.topic, both))
			}
		}
		if u.role >= reads {
			s.checkRead(u, u.scope.Without(above), s.uses[i:], complete)
		}
	}
}

func (u use) makes(topic *Topic) bool { return u.topic == topic && u.role < reads }

func (s *Setup) checkRead(u use, missing pop.Scope, below []use, complete bool) {
	for _, later := range below {
		late := missing.Overlap(later.scope)
		if !later.makes(u.topic) || later.by == u.by || late.Stages() == 0 {
			continue
		}
		missing = missing.Without(late)
		if u.role != readsPrevious {
			s.reportOrder(u, "%s reads %s, which nothing above it computes%s. Move %s above it.",
				s.title(u.by), u.topic.Name, s.describe(u.topic, late), s.title(later.by))
			s.problems[len(s.problems)-1].Fix = param.Move{Behavior: later.by.ID, Above: u.by.ID}
		}
	}
	if missing.Stages() != 0 && u.role != readsIfMade && complete {
		s.reportOrder(u, "%s reads %s, which nothing computes%s. Add %s above it, or apply one to them.",
			s.title(u.by), u.topic.Name, s.describe(u.topic, missing), u.topic.Maker)
	}
}

func (s *Setup) reportOrder(u use, format string, args ...any) {
	s.problems = append(s.problems, param.Problemf(u.by.Path(), format, args...))
}

// title names a behavior, with its id if another has the same kind.
func (s *Setup) title(e *entry) string {
	for _, other := range s.sim.behaviors {
		if other != e && other.Kind == e.Kind {
			return fmt.Sprintf("%s (%s)", e.Kind.Title, e.ID)
		}
	}
	return e.Kind.Title
}

// describe words a scope, such as " for saplings and adults of ACRU, ACSA".
func (s *Setup) describe(topic *Topic, scope pop.Scope) string {
	if topic.Stages == nil {
		return ""
	}
	var species []string
	for i, name := range s.Project.Species {
		if scope.Uses(i) {
			species = append(species, name)
		}
	}
	if len(species) > 1 && len(species) == len(s.Project.Species) {
		species = []string{"all species"}
	}
	stages := (&Targets{Names: topic.Stages}).Named(scope.Stages())
	return fmt.Sprintf(" for %ss of %s", strings.Join(stages, "s and "), strings.Join(species, ", "))
}
