package theoretical

import (
	"alma/engine"
	"alma/engine/animal"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/param"
)

// TwoKind is the model that measures parallel speed.
var TwoKind = &engine.Kind{
	Name: "theoretical2", Title: "Theoretical2", Family: animal.Family, New: engine.Make[Two], Source: source,
	Doc: "A benchmark. Each day the animals at the front of the list die, others are born, and each one " +
		"applies x = x·x − 1.5 to all of its own numbers while it holds its guard cell.",
}

// Two is Theoretical2.
type Two struct {
	animal.Manager
	animal.Guards
	Animals int `doc:"Number at the start" min:"0" max:"50000000" default:"10000"`
	Births  int `doc:"Animals born at random places" unit:"1/day" min:"0" max:"50000000" default:"1040"`
	Deaths  int `doc:"Animals that die" unit:"1/day" min:"0" default:"1000"`
	Values  int `doc:"Real numbers that each animal holds" min:"0" max:"100000" default:"1000"`
	Passes  int `doc:"Squarings of each number" unit:"1/day" min:"0" max:"10000" default:"10"`

	values  *column.Vectors
	started *column.Of[bool]
}

// maxValues is 8 GB of numbers, twelve times what the paper's run ends with.
const maxValues = 1e9

// Setup implements engine.Part.
func (b *Two) Setup(s *engine.Setup) (err error) {
	b.Manage(s, animal.Model{
		Every:   clock.Day,
		Guards:  &b.Guards,
		Stages:  []animal.LifeStage{{Name: "adult", Step: animal.Phase{Act: b.work, Access: animal.Guarded}}},
		DoFirst: b.turnOver,
	})
	members := &b.Individuals().Set
	b.started = column.Builtin[bool](members, "started")
	b.values, err = column.AddVectors(members, "values", b.Values)
	most := float64(b.Animals+b.Births) + float64(max(b.Births-b.Deaths, 0))*s.Project.Run.Length.Days()
	if total := most * float64(b.Values); total > maxValues {
		return param.Problemf("values", "the run would end with %.3g numbers and the limit is %g; use fewer values, animals or days",
			total, maxValues)
	}
	return err
}

// Populate implements engine.Populator.
func (b *Two) Populate(t *engine.Tick) error {
	_, err := b.Scatter(t, adult, b.Animals)
	return err
}

func (b *Two) turnOver(t *engine.Tick) error {
	list := b.List(adult)
	for _, row := range list[:min(b.Deaths, len(list))] {
		b.Kill(int(row))
	}
	_, err := b.Scatter(t, adult, b.Births)
	return err
}

// work spends an animal's first call on drawing its numbers, as the original leaves its initial state.
func (b *Two) work(a *animal.Agent) {
	values := b.values.At(a.Row)
	if b.started.V[a.Row] {
		square(values, b.Passes)
		a.Done()
		return
	}
	b.started.V[a.Row] = true
	for i := range values {
		values[i] = a.Random.Between(-1, 1)
	}
}

// square keeps twelve independent values in registers, which hides the latency of each pass.
func square(values []float64, passes int) {
	for ; len(values) >= 12; values = values[12:] {
		v := (*[12]float64)(values)
		a, b, c, d, e, f, g, h, i, j, k, l := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11]
		for range passes {
			a, b, c, d, e, f = next(a), next(b), next(c), next(d), next(e), next(f)
			g, h, i, j, k, l = next(g), next(h), next(i), next(j), next(k), next(l)
		}
		v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11] = a, b, c, d, e, f, g, h, i, j, k, l
	}
	for i, x := range values {
		for range passes {
			x = next(x)
		}
		values[i] = x
	}
}

func next(x float64) float64 { return x*x - 1.5 }
