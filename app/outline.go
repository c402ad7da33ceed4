package app

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine"
	"alma/engine/grid"
	"alma/engine/param"
	"alma/widgets"
)

// part is a line of the outline. At most one of its fields is set, and none for a heading.
type part struct {
	fixed     fixedPart
	component *engine.Component
	grid      *grid.Spec
}

// fixedPart is a part that every project has. Its value is its key.
type fixedPart string

const (
	runPart     fixedPart = "run"
	sitePart    fixedPart = "site"
	speciesPart fixedPart = "species"
)

func (p part) key() string {
	switch {
	case p.component != nil:
		return p.component.Path()
	case p.grid != nil:
		return "grid." + p.grid.Name
	}
	return string(p.fixed)
}

// outline lists the project's parts and changes the list of behaviors.
type outline struct {
	w       *Window
	content fyne.CanvasObject

	list             *widgets.Outline
	up, down, remove *widget.Button
	parts            []part
	selected         part
}

func newOutline(w *Window) *outline {
	o := &outline{w: w}
	o.list = widgets.NewOutline(func(i int) {
		if o.parts[i] == (part{}) {
			o.list.Select(slices.Index(o.parts, o.selected))
		} else if o.parts[i] != o.selected {
			o.choose(o.parts[i])
		}
	})
	o.up = widgets.NewTool("", theme.MoveUpIcon(), func() { o.move(-1) })
	o.down = widgets.NewTool("", theme.MoveDownIcon(), func() { o.move(1) })
	o.remove = widgets.NewTool("", theme.DeleteIcon(), o.removeSelected)
	tools := container.NewHBox(widgets.NewTool("Add", theme.ContentAddIcon(), w.showCatalogue), layout.NewSpacer(), o.up, o.down, o.remove)
	o.content = container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), tools), nil, nil, o.list)
	return o
}

func (o *outline) open() {
	o.list.ScrollToTop()
	o.choose(part{fixed: runPart})
}

func (o *outline) choose(p part) {
	o.selected = p
	o.update()
	o.w.editor.show(p)
}

// chooseKey shows the part that a key lies in.
func (o *outline) chooseKey(key string) {
	for _, p := range o.parts {
		if _, under := param.CutKey(key, p.key()); under && p != (part{}) {
			o.choose(p)
			o.w.editor.turnTo(key)
			return
		}
	}
}

func (o *outline) update() {
	p := o.w.doc.project
	var items []widgets.Item
	o.parts = o.parts[:0]
	heading := func(title string) {
		items, o.parts = append(items, widgets.Item{Title: title, Heading: true}), append(o.parts, part{})
	}
	line := func(title, number string, of part) {
		items = append(items, widgets.Item{Title: title, Number: number, Faulty: o.w.doc.faultyUnder(of.key())})
		o.parts = append(o.parts, of)
	}
	heading("PROJECT")
	line("Run", "", part{fixed: runPart})
	line("Site", "", part{fixed: sitePart})
	line("Tree species", "", part{fixed: speciesPart})
	for _, c := range p.UsedSections() {
		line(c.Kind.Title, "", part{component: c})
	}
	heading("BEHAVIORS, IN ORDER")
	for i, c := range p.Behaviors {
		line(titleOf(p, c), strconv.Itoa(i+1), part{component: c})
	}
	if len(p.Grids) > 0 {
		heading("GRIDS")
	}
	for _, g := range p.Grids {
		line(g.Name, "", part{grid: g})
	}
	o.list.SetItems(items)
	if i := slices.Index(o.parts, o.selected); i >= 0 {
		o.list.Select(i)
	}
	place := o.place()
	widgets.Enable(o.up, place > 0)
	widgets.Enable(o.down, place >= 0 && place < len(p.Behaviors)-1)
	widgets.Enable(o.remove, place >= 0 || o.selected.grid != nil)
}

// titleOf names a behavior by its kind, or by its id where two are of one kind.
func titleOf(p *engine.Project, c *engine.Component) string {
	if !slices.ContainsFunc(p.Behaviors, func(other *engine.Component) bool { return other != c && other.Kind == c.Kind }) {
		return c.Kind.Title
	}
	return widgets.Capitalized(strings.ReplaceAll(c.ID, "-", " "))
}

// place returns the selected behavior's place in the list, or -1.
func (o *outline) place() int { return slices.Index(o.w.doc.project.Behaviors, o.selected.component) }

func (o *outline) move(by int) {
	p := o.w.doc.project
	if from := o.place(); from >= 0 && from+by >= 0 && from+by < len(p.Behaviors) {
		p.MoveBehavior(from, from+by)
		o.w.Edited()
	}
}

// addBehavior puts a behavior where its family usually stands.
func (o *outline) addBehavior(kind *engine.Kind) {
	p := o.w.doc.project
	place := usualPlace(p, kind)
	c := p.AddBehavior(kind, kind.Name)
	p.MoveBehavior(len(p.Behaviors)-1, place)
	o.choose(part{component: c})
	o.w.Edited()
}

func (o *outline) addGrid() {
	p, spec := o.w.doc.project, &grid.Spec{}
	p.GridBlock(spec).Reset()
	spec.Name = "Grid " + strconv.Itoa(len(p.Grids)+1)
	p.Grids = append(p.Grids, spec)
	o.choose(part{grid: spec})
	o.w.Edited()
}

func (o *outline) removeSelected() {
	p, gone := o.w.doc.project, o.selected
	if o.place() < 0 && gone.grid == nil {
		return
	}
	o.w.confirm("Remove", "Remove “"+o.w.editor.title.Text+"” and its values from the project?", func() {
		previous := o.parts[slices.Index(o.parts, gone)-1]
		p.Behaviors = slices.DeleteFunc(p.Behaviors, func(c *engine.Component) bool { return c == gone.component })
		p.Grids = slices.DeleteFunc(p.Grids, func(g *grid.Spec) bool { return g == gone.grid })
		if previous == (part{}) {
			previous = part{fixed: runPart}
		}
		o.choose(previous)
		o.w.Edited()
	})
}
