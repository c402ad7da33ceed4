package engine_test

import (
	"alma/engine"
	"alma/engine/clock"
)

// scripted is a behavior that does what a test tells it.
type scripted struct {
	setup func(s *engine.Setup)
	note  func(hook string, t *engine.Tick) error
}

func (b *scripted) Setup(s *engine.Setup) error   { b.setup(s); return nil }
func (b *scripted) Populate(t *engine.Tick) error { return b.note("populate", t) }
func (b *scripted) Start(t *engine.Tick) error    { return b.note("start", t) }
func (b *scripted) Run(t *engine.Tick) error      { return b.note("run", t) }
func (b *scripted) EndStep(t *engine.Tick) error  { return b.note("end step", t) }
func (b *scripted) EndRun(t *engine.Tick) error   { return b.note("end run", t) }

func add(p *engine.Project, name string, setup func(*engine.Setup), note func(hook string, t *engine.Tick) error) {
	if note == nil {
		note = func(string, *engine.Tick) error { return nil }
	}
	p.AddBehavior(&engine.Kind{Name: name, Title: name, New: func() engine.Part { return &scripted{setup, note} }}, name)
}

func every(period clock.Span) func(*engine.Setup) { return func(s *engine.Setup) { s.Every(period) } }

func lasting(length clock.Span) *engine.Project {
	p := engine.NewProject()
	p.Run.Length = length
	return p
}
