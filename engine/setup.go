package engine

import (
	"fmt"
	"reflect"
	"slices"

	"alma/engine/clock"
	"alma/engine/grid"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/sched"
	"alma/engine/space"
	"alma/engine/state"
)

// Setup is a part's access to the simulation while it is being built. Its methods record their
// own problems, so a part asks for all it needs without checking each answer.
type Setup struct {
	// Project is the simulation's own copy. Parts only read it.
	Project *Project
	Plot    space.Plot
	// ID and Apply are those of the behavior being set up.
	ID    string
	Apply pop.Scope

	sim      *Simulation
	entry    *entry
	problems param.Problems
	uses     []use
	finally  []func()
	late     lateSetup
	groups   map[*Group]*entry
	common   map[reflect.Type]reflect.Value
}

// Note records an error, if there is one, as a problem of the part being set up.
func (s *Setup) Note(err error) { s.problems.Add(s.entry.Path(), err) }

// Finally runs a check of the part once all parts have been set up without problems.
func (s *Setup) Finally(check func() error) {
	path := s.entry.Path()
	s.finally = append(s.finally, func() { s.problems.Add(path, sched.Protect(check)) })
}

// Threads returns the number of workers, for sizing scratch space.
func (s *Setup) Threads() int { return s.sim.pool.Threads() }

// Summer returns a function like sched.Sum, for counting on all threads where there is no Tick.
func (s *Setup) Summer() Summer {
	sim := s.sim
	return func(n, size int, count func(low, high int) int) int { return sched.Sum(sim.workers(), n, size, count) }
}

// Summer adds up what count gives for each piece of n items.
type Summer func(n, size int, count func(low, high int) int) int

// Every sets the part's cadence. Without one it acts in every step.
func (s *Setup) Every(period clock.Span) { s.entry.period = period }

// StartsEarly makes the behavior run, unrecorded, for a time before step 0. Its ticks then have a
// Now and a Count of 0 or less.
func (s *Setup) StartsEarly(by clock.Span) { s.entry.lead = by }

// Used records data files that the run depends on.
func (s *Setup) Used(inputs ...Input) {
	s.Project.Origin.Inputs = slices.Concat(s.Project.Origin.Inputs, inputs)
}

// AddSurface offers layers to the map.
func (s *Setup) AddSurface(surface Surface) { s.sim.surfaces = append(s.sim.surfaces, surface) }

// AddGauge offers daily series to the charts.
func (s *Setup) AddGauge(g Gauge) { s.sim.gauges = append(s.sim.gauges, g) }

// Keep registers state that outlives a tick, which puts it in digests and snapshots.
func (s *Setup) Keep(name string, part state.Part) { s.sim.keep(s.entry.Path()+"/"+name, part) }

// AddPopulation makes a population part of the state, the tables and the map.
func (s *Setup) AddPopulation(p Population) {
	s.sim.populations = append(s.sim.populations, p)
	s.Keep("population", p.Individuals())
}

// Populations returns those added so far, which in a Finally check is all of them.
func (s *Setup) Populations() []Population { return s.sim.populations }

// Grids returns those made so far.
func (s *Setup) Grids() []*grid.Grid { return s.sim.grids }

// Grid returns the grid of that name. If the project or an earlier part made it, it is adopted
// with its cell size and values; otherwise it gets square cells of the given side.
func (s *Setup) Grid(name string, side float64) *grid.Grid { return s.GridOf(name, side, side) }

// GridOf is Grid for cells that need not be square.
func (s *Setup) GridOf(name string, cellWidth, cellHeight float64) *grid.Grid {
	if g := s.sim.Grid(name); g != nil {
		g.Adopted = true
		return g
	}
	g, err := grid.New(name, s.Plot, cellWidth, cellHeight)
	if err != nil {
		s.Note(err)
		g, _ = grid.New(name, s.Plot, s.Plot.Width, s.Plot.Height) // one cell, to finish the check with
	}
	s.sim.addGrid(g)
	return g
}

// GridMember registers or adopts a member of a grid.
func GridMember[T grid.Value](s *Setup, g *grid.Grid, name string) grid.Member[T] {
	m, err := grid.Register[T](g, name)
	s.Note(err)
	return m
}

// Shared returns the section of type T. The asking part's kind must list it in Needs.
func Shared[T Part](s *Setup) T {
	for _, e := range s.sim.sections {
		if section, ok := e.Params.(T); ok {
			return section
		}
	}
	panic(fmt.Sprintf("%s does not list %T in its Needs", s.entry.Kind.Name, *new(T)))
}

// Common returns the simulation's one value of type T, which the first caller creates. Behaviors
// of a family use it for what they share but users never edit.
func Common[T any](s *Setup, create func() *T) *T {
	key := reflect.TypeFor[T]()
	if !s.common[key].IsValid() {
		s.common[key] = reflect.ValueOf(create())
	}
	value, _ := reflect.TypeAssert[*T](s.common[key])
	return value
}

// Group is work that several behaviors of one cadence share, done once a tick.
type Group struct {
	// Before runs ahead of the group's first behavior and After behind its last. Either may be nil.
	Before, After func(t *Tick) error
	// Name keys the random draws of both.
	Name string
}

// Join makes the behavior a member of a group.
func (s *Setup) Join(g *Group) {
	if last := s.groups[g]; last == nil {
		s.entry.opens = append(s.entry.opens, g)
	} else {
		last.leave(g)
	}
	s.groups[g] = s.entry
	s.entry.closes = append(s.entry.closes, g)
}
