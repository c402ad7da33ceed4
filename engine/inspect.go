package engine

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"alma/engine/column"
	"alma/engine/pop"
)

// Target is something that a user follows: an individual, or if ID is 0 a place on a surface.
type Target struct {
	Population int
	ID         uint64
	// Surface is the Grid of its choices.
	Surface string
	X, Y    float64
}

// Record describes a target at one moment.
type Record struct {
	Title   string
	X, Y    float64
	Members []Reading
}

// Reading is the value of a member. One that varies smoothly is Real, and has a Number.
type Reading struct {
	Name, Text string
	Real       bool
	Number     float64
}

// Add appends a member that takes few values.
func (r *Record) Add(name, text string) {
	r.Members = append(r.Members, Reading{Name: name, Text: text})
}

// AddReal appends a member that varies smoothly.
func (r *Record) AddReal(name string, number float64) {
	r.Members = append(r.Members, Reading{name, strconv.FormatFloat(number, 'g', 5, 64), true, number})
}

// AddRow appends one row of some columns.
func (r *Record) AddRow(columns []column.Column, row int) {
	for _, c := range columns {
		switch values := c.(type) {
		case *column.Of[float32]:
			r.AddReal(c.Name(), float64(values.V[row]))
		case *column.Of[float64]:
			r.AddReal(c.Name(), values.V[row])
		default:
			r.Add(c.Name(), c.Text(row))
		}
	}
}

// Inspect describes a target. It reports false for one that is dead or not yet born.
func (sim *Simulation) Inspect(t Target) (Record, bool) {
	if t.ID == 0 {
		for _, surface := range sim.Surfaces() {
			if choices := surface.Choices(); len(choices) > 0 && choices[0].Grid == t.Surface && sim.project.Site.Plot().Contains(t.X, t.Y) {
				return inspectPlace(surface, t.X, t.Y), true
			}
		}
	}
	if t.ID == 0 || t.Population >= len(sim.populations) {
		return Record{}, false
	}
	p := sim.populations[t.Population]
	table := p.Individuals()
	row, found := table.Row(t.ID)
	if !found || !p.Listed(row) {
		return Record{}, false
	}
	r := Record{Title: fmt.Sprintf("%s %d", table.SpeciesNames[table.Species.V[row]], t.ID), X: table.X.At(row), Y: table.Y.At(row)}
	r.Add("stage", table.StageNames[table.Stage.V[row]])
	for _, member := range table.Members() {
		if table.In(member.Scope, row) {
			r.AddRow([]column.Column{member.Column}, row)
		}
	}
	return r, true
}

// Inspectable is a surface that can say more of a place, or say it faster, than its rasters do.
type Inspectable interface{ Inspect(x, y float64) Record }

func inspectPlace(surface Surface, x, y float64) Record {
	if able, ok := surface.(Inspectable); ok {
		return able.Inspect(x, y)
	}
	r := Record{X: x, Y: y}
	for _, choice := range surface.Choices() {
		raster := surface.Raster(choice)
		r.Title = choice.Title
		r.AddReal(choice.Member, float64(raster.Values[raster.Cells.CellAt(x, y)]))
	}
	return r
}

// Shades is one member of a population, by row. NaN marks an individual that lacks it.
type Shades struct {
	Member string
	Values []float32
	// Names is set if the values are places in it.
	Names []string
}

// StageMember stands for the life stage where a member is asked for.
const StageMember = "stage"

// Shade colours a frame's individuals by a member, in the populations that have it.
func (sim *Simulation) Shade(f *Frame, member string) {
	for i, p := range sim.populations {
		f.Layers[i].Shades = shadesOf(p.Individuals(), member)
	}
}

func shadesOf(table *pop.Table, name string) *Shades {
	shades := &Shades{Member: name}
	member := table.Member(name)
	switch {
	case name == StageMember:
		shades.Values, shades.Names = table.Stage.Floats(), table.StageNames
		return shades
	case member == nil:
		return nil
	}
	shades.Values = member.Floats()
	named := map[float32]string{}
	_, exact := member.Column.(*column.Of[float32])
	for row, v := range shades.Values {
		if !table.In(member.Scope, row) {
			shades.Values[row] = float32(math.NaN())
		} else if _, seen := named[v]; !exact && !seen {
			named[v] = member.Text(row)
			_, err := strconv.ParseFloat(named[v], 64)
			exact = err == nil
		}
	}
	for code, text := range named {
		if !exact {
			shades.Names = append(shades.Names, make([]string, max(0, int(code)+1-len(shades.Names)))...)
			shades.Names[int(code)] = text
		}
	}
	return shades
}

// Histogram counts the individuals of each species in equal classes of a member.
type Histogram struct {
	Member     string
	Low, Width float64
	Species    []string
	Counts     [][]float64
}

// Histogram counts the first population that has the member.
func (sim *Simulation) Histogram(member string) Histogram {
	h := Histogram{Member: member, Width: 1}
	i := slices.IndexFunc(sim.populations, func(p Population) bool { return p.Individuals().Member(member) != nil })
	if i < 0 {
		return h
	}
	p := sim.populations[i]
	table := p.Individuals()
	values := shadesOf(table, member).Values
	low, high := math.Inf(1), math.Inf(-1)
	for row, v := range values {
		if v := float64(v); p.Listed(row) && !math.IsNaN(v) && !math.IsInf(v, 0) {
			low, high = min(low, v), max(high, v)
		} else {
			values[row] = float32(math.NaN())
		}
	}
	if low > high {
		return h
	}
	const classes = 24
	h.Width = RoundStep(max(high-low, math.Abs(high)/1000, 1e-9) / classes)
	h.Low, h.Species = math.Floor(low/h.Width)*h.Width, table.SpeciesNames
	for range h.Species {
		h.Counts = append(h.Counts, make([]float64, int((high-h.Low)/h.Width)+1))
	}
	for row, v := range values {
		if !math.IsNaN(float64(v)) {
			h.Counts[table.Species.V[row]][max(0, int((float64(v)-h.Low)/h.Width))]++
		}
	}
	return h
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that reaches a positive number.
func RoundStep(least float64) float64 {
	step := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	return step
}
