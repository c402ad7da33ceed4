package sortie

import (
	"cmp"
	"slices"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/forest/disturbance"
	"alma/engine/grid"
	"alma/engine/param"
	"alma/engine/space"
)

// plan reads the events of a harvest, mortality episode or planting.
type plan struct {
	*importer
	component *engine.Component
	// prefix starts the names of an event's elements, and table is the key of the rows they become.
	prefix, table string
	cells         space.Lattice
}

// newPlan takes the size of the events' cells from a grid of the file, and gives it to the results grid.
func (im *importer) newPlan(c *engine.Component, prefix, table, cellsGrid, resultsGrid string) *plan {
	p := &plan{importer: im, component: c, prefix: prefix, table: table}
	width, height := float64(disturbance.DefaultCell), float64(disturbance.DefaultCell)
	im.root.children = slices.DeleteFunc(im.root.children, func(e *element) bool {
		name := e.attribute("gridName")
		if !e.is("grid") || name != resultsGrid && (name != cellsGrid || name == "") {
			return false
		}
		if side := e.child("ma_lengthXCells"); side != nil && name == cellsGrid {
			spec := &grid.Spec{Name: resultsGrid, CellWidth: im.real(side), CellHeight: im.real(cmp.Or(e.child("ma_lengthYCells"), side))}
			im.project.Grids = append(im.project.Grids, spec)
			im.comesFrom(im.project.GridBlock(spec).Path, e)
			im.note("The grid %s only sets the cell size of %s.", cellsGrid, resultsGrid)
		} else {
			im.note("The grid %s is made afresh, as in SORTIE-ND; what the file says of it is not used.", name)
		}
		return true
	})
	if i := slices.IndexFunc(im.project.Grids, func(g *grid.Spec) bool { return g.Name == resultsGrid }); i >= 0 {
		width, height = im.project.Grids[i].CellWidth, im.project.Grids[i].CellHeight
	}
	plot := im.project.Site.Plot()
	if !(min(width, height, plot.Width, plot.Height) > 0 && max(1, plot.Width/width)*max(1, plot.Height/height) <= grid.MaxCells) {
		im.fail(nil, "cells of %g × %g m cannot place the events of %s on a plot of %g × %g m; mend these sizes",
			width, height, c.Kind.Title, plot.Width, plot.Height)
		return p
	}
	p.cells = space.NewLattice(plot, width, height)
	return p
}

// plannedEvent is an event's element with its time, species and area.
type plannedEvent struct {
	*element
	disturbance.Event
	// oversize is how many times larger the area would be if the plot's edge cut off no cell.
	oversize float64
}

// events lists the events as SORTIE-ND runs them: by step, and within a step the last one first.
func (p *plan) events(values *element, name string) []plannedEvent {
	var events []plannedEvent
	for e := range values.all(p.prefix + name) {
		if event, ok := p.readEvent(e); ok {
			events = append(events, event)
		}
	}
	slices.Reverse(events)
	slices.SortStableFunc(events, func(a, b plannedEvent) int { return cmp.Compare(a.Time, b.Time) })
	for i := 1; i < len(events); i++ {
		if events[i].Time == events[i-1].Time {
			p.note("%s lists the events of a step in reverse, which is the order in which SORTIE-ND runs them.", p.component.Kind.Title)
			break
		}
	}
	return events
}

func (p *plan) readEvent(e *element) (plannedEvent, bool) {
	event := plannedEvent{element: e}
	step := p.required(e, p.prefix+"timestep")
	if step == nil || p.cells.Cells() == 0 {
		return event, false
	}
	number := p.whole(step, step.value(), 1, int64(clock.Longest/p.stand.Step))
	event.Time = clock.Span(number) * p.stand.Step
	for s := range e.all(p.prefix + "applyToSpecies") {
		if species, ok := p.species(s, s.use().attribute("species")); ok {
			event.Species = append(event.Species, param.Species(species))
		}
	}
	slices.Sort(event.Species)
	event.Species = slices.Compact(event.Species)
	somewhere := p.readArea(&event)
	switch title := p.component.Kind.Title; {
	case !somewhere:
		p.note("The event of %s at line %d names no cell and is left out.", title, e.use().line)
		return event, false
	case event.Time > p.project.Run.Length:
		p.note("The event of %s at line %d falls after the end of the run, so it happens only in a longer one.", title, e.line)
	}
	return event, true
}

func (p *plan) readArea(event *plannedEvent) (somewhere bool) {
	chosen, count, size := make([]bool, p.cells.Cells()), 0, 0.0
	for c := range event.all(p.prefix + "applyToCell") {
		x := p.whole(c.use(), c.attribute("x"), 0, int64(p.cells.Columns-1))
		cell := int(p.whole(c, c.attribute("y"), 0, int64(p.cells.Rows-1)))*p.cells.Columns + int(x)
		if b := p.cells.Bounds(cell); !chosen[cell] {
			chosen[cell], count, size = true, count+1, size+b.Size()
		}
	}
	if count > 0 && count < len(chosen) {
		event.Area = space.AreaOf(&p.cells, chosen)
	}
	event.oversize = float64(count) * p.cells.CellWidth * p.cells.CellHeight / size
	return count > 0
}

// number reads a value that an event must have.
func (p *plan) number(e *element, name string) float64 { return p.real(p.required(e, p.prefix+name)) }

// choice reads a word that an event must have, and returns its place among the words allowed.
func (p *plan) choice(e *element, name string, words []string) int {
	word := p.required(e, p.prefix+name)
	if word == nil {
		return 0
	}
	i, err := param.Match("choice", word.value(), words)
	p.report(word, err)
	return max(i, 0)
}

// speciesShare is a number that some species have in common.
type speciesShare struct {
	species param.SpeciesList
	value   float64
}

// shares reads a value for each species and groups the species by it. Zeros are left out.
func (p *plan) shares(list *element, wanted func(param.Species) bool) []speciesShare {
	values := make([]float64, len(p.project.Species))
	for i := 0; list.use() != nil && i < len(list.children); i++ {
		if species, ok := p.species(list.children[i], list.children[i].attribute("species")); ok {
			values[species] = p.real(list.children[i])
		}
	}
	var shares []speciesShare
	for species, value := range values {
		if value == 0 || !wanted(param.Species(species)) {
			continue
		}
		i := slices.IndexFunc(shares, func(s speciesShare) bool { return s.value == value })
		if i < 0 {
			i, shares = len(shares), append(shares, speciesShare{value: value})
		}
		shares[i].species = append(shares[i].species, param.Species(species))
	}
	return shares
}

// becomesRow lets a later problem with a row name the event that it came from.
func (p *plan) becomesRow(e *element, row int) {
	p.comesFrom(param.RowKey(p.component.Path()+"."+p.table, row, ""), e)
}
