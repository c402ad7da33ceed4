package app

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine"
	"alma/engine/param"
	"alma/widgets"
)

// editor shows the forms of the selected part.
type editor struct {
	w       *Window
	content *fyne.Container

	title *widget.Label
	about *widgets.Note
	body  *fyne.Container
	tabs  *container.AppTabs
	pages []widgets.Page
	part  part
	help  string
}

func newEditor(w *Window) *editor {
	e := &editor{w: w, title: widgets.NewHeading(""), about: widgets.NewNote(""), body: container.NewStack()}
	e.title.SizeName, e.title.Truncation = theme.SizeNameSubHeadingText, fyne.TextTruncateEllipsis
	top := container.New(layout.NewCustomPaddedVBoxLayout(-2*theme.InnerPadding()), e.title, e.about)
	e.content = container.NewBorder(top, nil, nil, nil, e.body)
	return e
}

func (e *editor) show(p part) {
	e.w.Canvas().Unfocus()
	project := e.w.doc.project
	block := func(b param.Block) func() param.Block { return func() param.Block { return b } }
	e.part = p
	switch c := p.component; {
	case c != nil:
		e.title.Text, e.help, e.pages = c.Kind.Title, c.Kind.Doc, e.componentPages(c)
	case p.grid != nil:
		e.title.Text, e.help = "Grid", "A behavior that asks for a grid of this name takes this one, with its cell size and values."
		e.pages = widgets.PagesOf(e.w, block(project.GridBlock(p.grid)))
	case p.fixed == speciesPart:
		e.title.Text, e.help = "Tree species", "Each species gets a column in every table of values. Animals are added as behaviors."
		e.pages = []widgets.Page{e.w.speciesPage()}
	case p.fixed == sitePart:
		e.title.Text, e.help = "Site", "The plot on which everything lives."
		e.pages = widgets.PagesOf(e.w, block(project.SiteBlock()))
	default:
		e.title.Text, e.help = "Run", "What the project is and how long it runs."
		e.pages = e.withImportNotes(widgets.PagesOf(e.w, block(project.RunBlock())))
	}
	e.tabs = container.NewAppTabs()
	for _, page := range e.pages {
		e.tabs.Append(container.NewTabItem(page.Title, page.Content))
	}
	e.tabs.OnSelected = func(*container.TabItem) { e.update() }
	if e.body.Objects = []fyne.CanvasObject{e.tabs}; len(e.pages) == 1 {
		e.body.Objects[0] = e.pages[0].Content
	}
	e.update()
	e.content.Refresh()
}

func (e *editor) componentPages(c *engine.Component) []widgets.Page {
	p := e.w.doc.project
	pages := widgets.PagesOf(e.w, func() param.Block { return p.Block(c) })
	if c.Kind.Targets != nil {
		sheet := widgets.NewSheet(e.w, widgets.ApplySheet{Behavior: c, Species: p.Species}, "Tick the species and stages that it acts on.")
		pages = append(pages, widgets.Page{Title: "Applies to", Content: sheet, Update: sheet.Update})
	}
	if c.ID != "" {
		pages = append(pages, widgets.FormPage(e.w, "Name and notes", e.aboutRows(c)))
	}
	return pages
}

func (e *editor) aboutRows(c *engine.Component) []widgets.Row {
	rename := func(id string) error {
		if other := e.w.doc.project.Behavior(id); other != nil && other != c {
			return fmt.Errorf("another behavior has the id %q", id)
		}
		err := engine.CheckID(id)
		if err == nil {
			c.ID = id
		}
		return err
	}
	notes := "Your own notes."
	if c.Kind.Source != "" {
		notes += " The equations are from " + c.Kind.Source + "."
	}
	return []widgets.Row{
		{Label: "Id", Lines: 1, Value: widgets.Value{
			Get: func() string { return c.ID }, Set: rename,
			Help: "Names the behavior in --set and in messages. It also seeds its random draws, so a new id gives another run.",
		}},
		{Label: "Notes", Lines: 3, Value: widgets.Value{
			Get: func() string { return c.Notes }, Set: func(text string) error { c.Notes = text; return nil }, Help: notes,
		}},
	}
}

func (e *editor) withImportNotes(pages []widgets.Page) []widgets.Page {
	notes := e.w.doc.project.Origin.Notes
	if len(notes) == 0 {
		return pages
	}
	text := container.NewVScroll(widgets.NewParagraph(strings.Join(notes, "\n\n")))
	return append(pages, widgets.Page{Title: fmt.Sprintf("Import notes (%d)", len(notes)), Content: text, Update: func() {}})
}

func (e *editor) update() {
	if e.tabs == nil {
		return
	}
	e.about.Say(e.help, e.w.doc.faults[e.part.key()])
	for i, page := range e.pages {
		var icon fyne.Resource
		if e.w.doc.faultyUnder(page.Keys...) {
			icon = theme.ErrorIcon()
		}
		if tab := e.tabs.Items[i]; (tab.Icon == nil) != (icon == nil) {
			tab.Icon = icon
			e.tabs.Refresh()
		}
	}
	e.pages[max(e.tabs.SelectedIndex(), 0)].Update()
}

// turnTo shows the page that holds a key.
func (e *editor) turnTo(key string) {
	for i, page := range e.pages {
		if slices.ContainsFunc(page.Keys, func(under string) bool { _, ok := param.CutKey(key, under); return ok }) {
			e.tabs.SelectIndex(i)
		}
	}
}
