package engine

import (
	"cmp"
	"context"
	"io"
	"math"

	"alma/engine/clock"
	"alma/engine/pop"
	"alma/engine/sched"
	"alma/engine/space"
)

// Population is a group of individuals that tables, charts and maps can show. Looking at one
// must not change the state.
type Population interface {
	Individuals() *pop.Table
	// Listed reports whether an individual counts: the dead that await removal do not.
	Listed(row int) bool
	// Count returns how many do.
	Count() int
	// Cadence returns how often the population's metrics and its individuals are recorded by default.
	Cadence() (metrics, individuals clock.Span)
	// Measure appends the metrics, zeros included, always in the same order.
	Measure(samples []Sample) []Sample
	// Marks returns the individuals as a map draws them, the lowest first.
	Marks(pool sched.Pool) ([]Mark, error)
}

// Metric is a quantity measured on a population.
type Metric struct {
	// Name is the one in populations.csv, and Title the one on a chart.
	Name, Title, Unit string
	// Featured names the stage at which the window charts the metric unasked, if any.
	Featured string
}

// Series is a metric of one species and stage.
type Series struct {
	Species, Stage string
	Metric         *Metric
}

// Sample is the present value of a series.
type Sample struct {
	Series
	Value float64
}

// Recorder stores the results of a run, and completes them however the run ends. Names are file
// names without folders.
type Recorder interface {
	// Table returns the table of that name, which the first call creates with its columns.
	Table(name string, columns ...string) (TableWriter, error)
	// File returns the file of that name, which the first call creates.
	File(name string) (io.Writer, error)
	// Archive returns the tar file of that name, which the first call creates.
	Archive(name string) (ArchiveWriter, error)
}

// ArchiveWriter appends gzipped files to a tar file.
type ArchiveWriter interface {
	// Add takes the content over. If the pool has several threads, Add returns before the file is
	// written, and a later call reports any failure.
	Add(pool sched.Pool, name string, content [][]byte) error
}

// TableWriter appends rows to a table.
type TableWriter interface{ Write(row []string) error }

// Symbol is how a map draws an individual.
type Symbol uint8

// The symbols.
const (
	Dot   Symbol = iota // the same size at any scale
	Speck               // fainter than a dot, for the very many
	Disc                // to scale
	Ring                // to scale
)

// Mark is an individual on a map.
type Mark struct {
	X, Y, Radius float32
	Species      uint16
	Symbol       Symbol
}

// Layer is one population on a map.
type Layer struct {
	Species []string
	Marks   []Mark
}

// GridMemberName names a member of a grid.
type GridMemberName struct{ Grid, Member string }

// GridChoice is a grid member that a map can show.
type GridChoice struct {
	GridMemberName
	Title string
}

// Raster is a copy of one grid member. NaN marks a cell without a value.
type Raster struct {
	GridChoice
	Lattice space.Lattice
	Values  []float32
}

// Frame is a picture's worth of one moment. It shares nothing with the simulation.
type Frame struct {
	Now, StepLength clock.Span
	Plot            space.Plot
	Layers          []Layer
	// GridMembers lists what could be asked for, and Raster is what was, or nil.
	GridMembers []GridChoice
	Raster      *Raster
}

// Frame copies what a map needs, with the named grid member if there is one.
func (sim *Simulation) Frame(ctx context.Context, wanted GridMemberName) (*Frame, error) {
	f := &Frame{Now: sim.now, StepLength: sim.step, Plot: sim.project.Site.Plot()}
	for _, p := range sim.populations {
		marks, err := p.Marks(sched.NewPool(ctx, sim.busy))
		if err != nil {
			return nil, err
		}
		f.Layers = append(f.Layers, Layer{p.Individuals().SpeciesNames, marks})
	}
	for _, g := range sim.grids {
		for _, member := range g.Members.Columns() {
			legend := g.Legends[member.Name()]
			choice := GridChoice{GridMemberName{g.Name, member.Name()}, cmp.Or(legend.Title, g.Name+": "+member.Name())}
			f.GridMembers = append(f.GridMembers, choice)
			if choice.GridMemberName != wanted {
				continue
			}
			f.Raster = &Raster{choice, g.Lattice, member.Floats()}
			for cell, v := range f.Raster.Values {
				if v < 0 && legend.NegativeIsBlank {
					f.Raster.Values[cell] = float32(math.NaN())
				}
			}
		}
	}
	return f, nil
}

// Measure appends the metrics of the populations that are due to be measured now.
func (sim *Simulation) Measure(samples []Sample) []Sample {
	for _, p := range sim.populations {
		if every, _ := p.Cadence(); sim.now%every == 0 {
			samples = p.Measure(samples)
		}
	}
	return samples
}
