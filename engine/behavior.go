// Package engine builds a Simulation from a Project and runs it. It knows no model by name.
package engine

import (
	"strings"

	"alma/engine/clock"
	"alma/engine/pop"
	"alma/engine/random"
	"alma/engine/sched"
)

// Version is the release of Alma. A digest is repeatable within one release.
const Version = "0.2.1"

// GivesSameResults reports whether another release does. Those that differ only in their last number must.
func GivesSameResults(version string) bool {
	return strings.HasPrefix(version, Version[:strings.LastIndex(Version, ".")+1])
}

// Part is a behavior or a section: a struct whose exported fields declare parameters (see package
// param). Each simulation works on a copy of its own, so unexported fields are free for its use.
type Part interface {
	// Setup asks for members and grids and says what the part reads and writes. It must be quick,
	// because the window checks the project after every edit.
	Setup(s *Setup) error
}

// Behavior is a part that acts at its place in the project's list.
type Behavior interface {
	Part
	Run(t *Tick) error
}

// The optional hooks of a part. Sections are called first, then behaviors in their listed order.
type (
	// Surveyor is a section with a map, which gives the site its size and place before any setup.
	Surveyor interface{ Survey(site *Site) error }
	// Populator creates initial state. A restored run skips it.
	Populator interface{ Populate(t *Tick) error }
	// Starter sees the whole initial state, which is step 0.
	Starter interface{ Start(t *Tick) error }
	// StepEnder acts once all behaviors have run, in the steps in which it is due.
	StepEnder interface{ EndStep(t *Tick) error }
	// RunEnder acts after the last step.
	RunEnder interface{ EndRun(t *Tick) error }
)

// Tick is what a part is given each time it acts. It is valid only during the call.
type Tick struct {
	// Step counts the project's steps, and Count the part's own ticks. Both are 0 at the start.
	Step, Count int64
	// Now is the end of the period that the tick covers.
	Now, Period clock.Span
	// Random is keyed by the seed, the part's id and Count.
	Random random.Key
	Pool   sched.Pool
	Sim    *Simulation
}

// Family groups behaviors in the catalogue.
type Family string

// Output is the family of behaviors that record a run and change nothing in it.
const Output Family = "output"

// Kind describes a type of behavior or section.
type Kind struct {
	// Name is how a project refers to the kind, and Title how a person does.
	Name, Title string
	Family      Family
	Doc         string
	// Source cites the equations.
	Source string
	// Checked says how the kind was compared with its original, and Differences where it departs
	// from it on purpose. Both go into the reference.
	Checked     string
	Differences []string
	New         func() Part
	// Needs lists the sections that the part uses.
	Needs []*Kind
	// WithSpecies marks a section that is used whenever the project has tree species.
	WithSpecies bool
	// Targets is nil for a kind that is not applied to species and stages.
	Targets *Targets
	Sortie  []SortieName
}

// Targets says which stages a behavior can be applied to.
type Targets struct {
	// Names lists all the population's stages.
	Names            []string
	Allowed, Default pop.Stages
}

// SortieName is a SORTIE-ND behavior that a kind stands for.
type SortieName struct {
	Name string
	// Element names the element with its values, where that is not Name less any "diam only" or
	// "height only".
	Element string
	// Implies lists the KEY=VALUE settings that the name carries.
	Implies []string
}

// SortieNames lists the SORTIE-ND behaviors that the kind stands for.
func (k *Kind) SortieNames() []string {
	names := make([]string, len(k.Sortie))
	for i, s := range k.Sortie {
		names[i] = s.Name
	}
	return names
}

// Make returns a new part of a type, for Kind.New.
func Make[T any, P interface {
	*T
	Part
}]() Part {
	return P(new(T))
}
