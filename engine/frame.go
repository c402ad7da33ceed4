package engine

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"

	"alma/engine/clock"
	"alma/engine/grid"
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
	// Species is the mark's place in its layer's legend.
	Species uint16
	Symbol  Symbol
}

// Legended is a population whose marks stand for other things than species, such as nests.
type Legended interface{ Legend() []string }

// Layer is one population on a map.
type Layer struct {
	Species []string
	Marks   []Mark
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
	Layers          []Layer
	// GridMembers lists what could be asked for, and Raster is what is shown, or nil.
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
		layer := Layer{p.Individuals().SpeciesNames, marks}
		if legended, ok := p.(Legended); ok {
			layer.Species = legended.Legend()
		}
		f.Layers = append(f.Layers, layer)
	}
	surfaces := sim.Surfaces()
	if len(sim.surfaces) > 0 && wanted == (GridMemberName{}) {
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
	if g.Legends[member.Member].NegativeIsBlank {
		for cell, v := range r.Values {
			if v < 0 {
				r.Values[cell] = float32(math.NaN())
			}
		}
	}
	return r
}
