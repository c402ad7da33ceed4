package app

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/forest"
	"alma/engine/forest/growth"
	"alma/engine/forest/light"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/widgets"
)

// gridKind stands for a grid in the catalogue.
var gridKind = &engine.Kind{
	Title: "Grid", Family: "data", Doc: "A grid with a cell size and initial values of your own, which a behavior adopts by its name.",
}

// catalogueOf lists the kinds that hold a text in their names, family by family. A heading's kind is nil.
func catalogueOf(text string) (items []widgets.Item, kinds []*engine.Kind) {
	var family engine.Family
	for _, kind := range append(slices.Clip(catalog.Behaviors), gridKind) {
		names := strings.Join(append(kind.SortieNames(), kind.Title, string(kind.Family)), " ")
		if !strings.Contains(strings.ToLower(names), strings.ToLower(strings.TrimSpace(text))) {
			continue
		}
		if kind.Family != family {
			family = kind.Family
			items, kinds = append(items, widgets.Item{Title: strings.ToUpper(string(family)), Heading: true}), append(kinds, nil)
		}
		items, kinds = append(items, widgets.Item{Title: kind.Title}), append(kinds, kind)
	}
	return items, kinds
}

// showCatalogue offers every behavior, and a grid.
func (w *Window) showCatalogue() {
	title, text, source := widgets.NewHeading(""), widgets.NewParagraph(""), widgets.NewNote("")
	title.SizeName = theme.SizeNameSubHeadingText
	var (
		kinds  []*engine.Kind
		chosen *engine.Kind
		list   *widgets.Outline
	)
	list = widgets.NewOutline(func(i int) {
		if chosen = kinds[i]; chosen == nil {
			list.Select(i + 1)
			return
		}
		title.SetText(chosen.Title)
		text.SetText(chosen.Doc)
		source.Say(creditOf(chosen), "")
	})
	filter := widget.NewEntry()
	filter.PlaceHolder, filter.OnChanged = "Find by name or family", func(wanted string) {
		var items []widgets.Item
		items, kinds = catalogueOf(wanted)
		list.UnselectAll()
		list.SetItems(items)
		list.ScrollToTop()
		chosen = nil
		title.SetText("Nothing found")
		text.SetText("")
		source.Say("", "")
		list.Select(max(1, slices.IndexFunc(items, func(item widgets.Item) bool { return !item.Heading && strings.EqualFold(item.Title, wanted) })))
	}
	split := container.NewHSplit(container.NewBorder(filter, nil, nil, nil, list), container.NewVScroll(container.NewVBox(title, text, source)))
	split.Offset = 0.38
	d := dialog.NewCustomConfirm("Add to the project", "Add", "Cancel", split, func(add bool) {
		if add && chosen == gridKind {
			w.outline.addGrid()
		} else if add && chosen != nil {
			w.outline.addBehavior(chosen)
		}
	}, w)
	filter.OnSubmitted = func(string) { d.Confirm() }
	d.Resize(fyne.NewSize(780, 600))
	d.Show()
	filter.OnChanged("") // only now, when the list has a size, does a selection not scroll it
	w.Canvas().Focus(filter)
}

func creditOf(kind *engine.Kind) string {
	var lines []string
	if kind.Source != "" {
		lines = append(lines, "Source: "+kind.Source)
	}
	if len(kind.Sortie) > 0 {
		lines = append(lines, "In SORTIE-ND: "+strings.Join(kind.SortieNames(), ", "))
	}
	return strings.Join(lines, "\n")
}

// addReady adds a behavior where its family usually stands, as near to ready as can be guessed.
func addReady(p *engine.Project, kind *engine.Kind) *engine.Component {
	place, others := usualPlace(p, kind), slices.Clone(p.Behaviors)
	c := p.AddBehavior(kind, kind.Name)
	p.MoveBehavior(len(p.Behaviors)-1, place)
	// A tree has one behavior for its light and one for its growth, so a new one takes those left.
	if kind.Targets != nil && (kind.Family == light.Family || kind.Family == growth.Family) {
		left := pop.Everywhere(len(p.Species), kind.Targets.Allowed&forest.Living)
		for _, other := range others {
			if other.Kind.Family == kind.Family && !other.Off {
				left = left.Without(other.Apply)
			}
		}
		if usual := left.Overlap(c.Apply); kind.Family == growth.Family && usual.Stages() != 0 {
			c.Apply = usual
		} else if left.Stages() != 0 {
			c.Apply = left
		}
	}
	// A behavior that is a list of events starts with one, to be changed.
	if b := p.Block(c); len(b.Fields) > 0 && b.Fields[0].Shape == param.Table && b.Presetter() == nil && len(p.Species) > 0 {
		b.AddRow(b.Fields[0])
	}
	return c
}

// usualPlace is behind the last behavior whose family does not come later in the catalogue.
func usualPlace(p *engine.Project, kind *engine.Kind) int {
	rank := func(k *engine.Kind) int {
		return slices.IndexFunc(catalog.Behaviors, func(first *engine.Kind) bool { return first.Family == k.Family })
	}
	place := 0
	for i, c := range p.Behaviors {
		if rank(c.Kind) <= rank(kind) {
			place = i + 1
		}
	}
	return place
}
