package engine

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"iter"
	"math"
	"slices"

	"alma/engine/clock"
	"alma/engine/grid"
	"alma/engine/pop"
	"alma/engine/sched"
	"alma/engine/space"
)

// Symbol is how a map draws an individual.
type Symbol uint8

// The symbols.
const (
	Dot    Symbol = iota // the same size at any scale
	Speck                // fainter than a dot, for the very many
	Disc                 // to scale
	Ring                 // to scale
	Square               // an outline to scale, whose Radius is half its side
)

// Mark is an individual on a map.
type Mark struct {
	X, Y, Radius float32
	// Row is that of the individual which the mark stands for. A Square stands for none.
	Row int32
	// Species is the mark's place in its layer's legend.
	Species uint16
	Symbol  Symbol
}

// Places holds a dot for each row. A crowd is drawn from it several times as fast as from marks.
type Places struct{ X, Y []float32 }

// Nowhere is the X of a row that has no dot. It lies far west of any map.
const Nowhere = -1e30

// Marks yields the dots.
func (p *Places) Marks(yield func(Mark) bool) {
	for row, x := range p.X {
		if x != Nowhere && !yield(Mark{X: x, Y: p.Y[row], Row: int32(row)}) {
			return
		}
	}
}

// Placed is a population whose marks may be plain dots.
type Placed interface {
	// Places returns a copy, or nil if the marks are more than that.
	Places() *Places
}

// Legended is a population whose marks stand for other things than species, such as nests.
type Legended interface {
	// Legend returns nil if they stand for species after all.
	Legend() []Key
}

// Key is a line of such a legend. It has the colour of a stage, or past the last of none.
type Key struct {
	Name  string
	Stage pop.Stage
}

// Layer is one population on a map.
type Layer struct {
	// Species is the legend, unless Keys is set.
	Species []string
	Keys    []Key
	Marks   iter.Seq[Mark]
	// Places, if set, holds the same as Marks.
	Places *Places
	// IDs holds each row's id, and Members the names of those that Shade can take.
	IDs     []uint64
	Members []string
	// Shades is set when the marks are coloured by a member, and has a value for each row.
	Shades *Shades
}

// GridMemberName names a member of a grid, or of a surface.
type GridMemberName struct{ Grid, Member string }

// GridChoice is a grid member that a map can show.
type GridChoice struct {
	GridMemberName
	Title string
}

// Cells cuts the plot into numbered parts, such as a grid's cells or a map's polygons. It never changes.
type Cells interface{ CellAt(x, y float64) int }

// Class is a named value of a raster.
type Class struct {
	Name  string
	Color color.RGBA
}

// Raster is a copy of one value for each cell. NaN marks a cell without a value.
type Raster struct {
	GridChoice
	Cells  Cells
	Values []float32
	// Classes is set if the values are places in it.
	Classes []Class
	// Top, if above 0, fixes the colours from 0 to it, so that one colour means the same all year.
	Top float32
}

// Surface is spatial data other than a grid. Looking at one must not change the state.
type Surface interface {
	// Choices lists its members. A map shows the first unless asked for another.
	Choices() []GridChoice
	Raster(member GridChoice) *Raster
}

// Frame is a picture's worth of one moment. It shares nothing that the simulation changes.
type Frame struct {
	Now, StepLength clock.Span
	Plot            space.Plot
	Site            Site
	Layers          []Layer
	// GridMembers lists what could be asked for, and Raster is what is shown, or nil.
	GridMembers []GridChoice
	Raster      *Raster
	// HasLand is set if there is a surface that is shown unasked.
	HasLand bool
}

// Members lists those that any of the individuals have, the stage first.
func (f *Frame) Members() []string {
	members := []string{StageMember}
	for _, layer := range f.Layers {
		for _, member := range layer.Members {
			if !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	return members
}

func (l *Layer) mark(p Population, pool sched.Pool) (err error) {
	if placed, ok := p.(Placed); ok {
		l.Places = placed.Places()
	}
	if l.Places != nil {
		l.Marks = l.Places.Marks
	} else {
		l.Marks, err = p.Marks(pool)
	}
	return err
}

// Frame copies what a map needs, with the named grid member if there is one.
func (sim *Simulation) Frame(ctx context.Context, wanted GridMemberName) (*Frame, error) {
	site := sim.project.Site
	f := &Frame{Now: sim.now, StepLength: sim.step, Plot: site.Plot(), Site: site}
	for _, p := range sim.populations {
		table := p.Individuals()
		layer := Layer{Species: table.SpeciesNames, IDs: table.ID.Lend()}
		if err := layer.mark(p, sim.workers().Until(ctx)); err != nil {
			return nil, err
		}
		for _, member := range table.Members() {
			if member.Scope.Stages() != 0 {
				layer.Members = append(layer.Members, member.Name())
			}
		}
		if legended, ok := p.(Legended); ok {
			layer.Keys = legended.Legend()
		}
		f.Layers = append(f.Layers, layer)
	}
	surfaces := sim.Surfaces()
	if f.HasLand = len(sim.surfaces) > 0; f.HasLand && wanted == (GridMemberName{}) {
		wanted = surfaces[0].Choices()[0].GridMemberName
	}
	for _, surface := range surfaces {
		for _, choice := range surface.Choices() {
			if f.GridMembers = append(f.GridMembers, choice); choice.GridMemberName == wanted {
				f.Raster = surface.Raster(choice)
			}
		}
	}
	return f, nil
}

// Surfaces returns all that a map can show under the individuals, the grids last.
func (sim *Simulation) Surfaces() []Surface {
	surfaces := slices.Clone(sim.surfaces)
	for _, g := range sim.grids {
		surfaces = append(surfaces, gridSurface{g})
	}
	return surfaces
}

type gridSurface struct{ *grid.Grid }

func (g gridSurface) Choices() (choices []GridChoice) {
	for _, member := range g.Members.Columns() {
		name := member.Name()
		choices = append(choices, GridChoice{GridMemberName{g.Name, name}, cmp.Or(g.Legends[name].Title, g.Name+": "+name)})
	}
	return choices
}

func (g gridSurface) Raster(member GridChoice) *Raster {
	r := &Raster{GridChoice: member, Cells: &g.Lattice, Values: g.Members.Find(member.Member).Floats()}
	if g.Footprint != nil {
		r.Cells, r.Values[g.Cells()] = g.Footprint, float32(math.NaN())
	}
	if g.Legends[member.Member].NegativeIsBlank {
		for cell, v := range r.Values {
			if v < 0 {
				r.Values[cell] = float32(math.NaN())
			}
		}
	}
	return r
}

func (g gridSurface) Inspect(x, y float64) Record {
	number := g.Lattice.CellAt(x, y)
	r := Record{Title: fmt.Sprintf("%s, cell (%d, %d)", g.Name, number%g.Columns, number/g.Columns), X: x, Y: y}
	if cell := g.Find(number); cell < g.Cells() {
		r.AddRow(g.Members.Columns(), cell)
	}
	return r
}
