package engine

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"alma/engine/clock"
	"alma/engine/param"
	"alma/engine/random"
	"alma/engine/sched"
	"alma/engine/state"
)

// Limits on a project, set above real use.
const (
	MaxSpecies   = 2000
	MaxBehaviors = 1000
)

// Options are the choices about a run that leave its result alone.
type Options struct {
	// Threads is the number of workers; 0 means one for each core.
	Threads int
	// Recorder receives the tables of the output behaviors. Without one they do nothing.
	Recorder Recorder
}

// Check lists every problem of a project without running it.
func Check(p *Project) param.Problems {
	_, problems := build(p, Options{Threads: 1})
	return problems
}

// Build sets a simulation up from a copy of the project. Its error is a param.Problems.
// Start or Restore then gives the simulation its state.
func Build(p *Project, options Options) (*Simulation, error) {
	sim, problems := build(p, options)
	if len(problems) > 0 {
		return nil, problems
	}
	return sim, nil
}

func build(original *Project, options Options) (*Simulation, param.Problems) {
	p := original.Clone()
	names := p.checkNames()
	p.Behaviors = slices.DeleteFunc(p.Behaviors, func(c *Component) bool { return c.Off })
	sim := &Simulation{project: p, busy: cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), recorder: options.Recorder}
	sim.pool = sched.NewPool(&sim.thrifty, sim.busy)
	sim.keep("clock", state.Of(&sim.now))
	s := &Setup{Project: p, Plot: p.Site.Plot(), sim: sim, groups: map[*Group]*entry{}, common: map[reflect.Type]reflect.Value{}}
	sim.sections, sim.behaviors = s.entries(p.UsedSections()), s.entries(p.Behaviors)
	s.problems = slices.Concat(names, p.RunBlock().Check(), p.SiteBlock().Check())
	if len(s.problems) == 0 {
		s.survey()
	}
	if len(s.problems) == 0 {
		s.buildGrids()
	}

	// A part is set up only on sound foundations, but every part's values are checked.
	sound := len(s.problems) == 0
	for _, e := range sim.sections {
		sound = s.setUp(e, sound)
	}
	complete := sound
	for _, e := range sim.behaviors {
		complete = s.setUp(e, sound) && complete
		s.noteMakers()
	}
	complete = s.finishLate(complete)
	s.checkOrder(complete)
	if complete {
		s.setClock()
		sim.shareWatched()
		for _, check := range s.finally {
			check()
		}
	}
	return sim, p.Origin.Locate(s.problems)
}

func (s *Setup) entries(components []*Component) []*entry {
	entries := make([]*entry, len(components))
	for i, c := range components {
		entries[i] = &entry{Component: c, key: random.Seed(s.Project.Run.Seed).Named(c.Path())}
	}
	return entries
}

func (s *Setup) survey() {
	for _, e := range s.sim.sections {
		if surveyor, ok := e.Params.(Surveyor); ok && len(s.Project.Block(e.Component).Check()) == 0 {
			s.problems.Add(e.Path(), sched.Protect(func() error { return surveyor.Survey(&s.Project.Site) }))
		}
	}
	s.Plot = s.Project.Site.Plot()
}

func (s *Setup) buildGrids() {
	for _, spec := range s.Project.Grids {
		block := s.Project.GridBlock(spec)
		if problems := block.Check(); len(problems) > 0 {
			s.problems = append(s.problems, problems...)
		} else if s.sim.Grid(spec.Name) != nil {
			s.problems.Add(block.Path, param.Problemf("name", "two grids have this name; rename or remove one"))
		} else if g, err := spec.Build(s.Plot); err != nil {
			s.problems.Add(block.Path, err)
		} else {
			g.Members.TakeAsked() // by nobody yet
			s.sim.addGrid(g)
		}
	}
}

// setUp checks a part's values and, if they and its foundations are sound, sets it up.
func (s *Setup) setUp(e *entry, sound bool) bool {
	before := len(s.problems)
	s.entry, s.ID, s.Apply = e, e.ID, e.Apply
	s.problems = append(s.problems, s.Project.Block(e.Component).Check()...)
	if sound && len(s.problems) == before {
		s.Note(sched.Protect(func() error { return e.Params.Setup(s) }))
		s.watchAsked()
	}
	return sound && len(s.problems) == before
}

// setClock makes a step the finest cadence that a model asks for. Output does not count.
func (s *Setup) setClock() {
	sim := s.sim
	all := slices.Concat(sim.sections, sim.behaviors)
	for _, e := range all {
		if e.period > 0 && e.Kind.Family != Output && (sim.step == 0 || e.period < sim.step) {
			sim.step = e.period
		}
	}
	if sim.step == 0 {
		sim.step = clock.Year
	}
	for _, e := range all {
		if _, ends := e.Params.(StepEnder); ends {
			sim.enders = append(sim.enders, e)
		}
		if e.period == 0 {
			e.period = sim.step
		} else if e.period%sim.step != 0 {
			s.problems.Add(e.Path(), fmt.Errorf("it acts every %v, which is not a multiple of the project's step of %v; change one of them",
				e.period, sim.step))
		}
	}
	if length := s.Project.Run.Length; length%sim.step != 0 {
		whole := length - length%sim.step
		s.problems.Add("run.length", fmt.Errorf("%v is not a whole number of steps of %v; use %v or %v",
			length, sim.step, whole, whole+sim.step))
	}
}

var validID = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)

// CheckID reports a behavior id that could not stand in a key.
func CheckID(id string) error {
	if !validID.MatchString(id) {
		return fmt.Errorf("%q cannot be an id; use letters, digits, - and _", id)
	}
	return nil
}

// CheckSpecies reports species names that are empty, repeated or too many.
func CheckSpecies(names []string) error {
	if len(names) > MaxSpecies {
		return fmt.Errorf("there are %d species and the limit is %d", len(names), MaxSpecies)
	}
	for i, name := range names {
		if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("%q cannot name a species; use one line of text with no space at its ends", name)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("two species are called %q; rename one", name)
		}
	}
	return nil
}

func (p *Project) checkNames() param.Problems {
	var problems param.Problems
	problems.Add("species", CheckSpecies(p.Species))
	for _, c := range p.Behaviors {
		problems.Add(c.Path(), CheckID(c.ID))
		if p.Behavior(c.ID) != c {
			problems.Add(c.Path(), fmt.Errorf("two behaviors have the id %q; rename one", c.ID))
		}
	}
	return problems
}
