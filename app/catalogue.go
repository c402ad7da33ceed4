package app

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"alma/engine"
	"alma/engine/catalog"
	"alma/widgets"
)

// showCatalogue offers every behavior, family by family, and a grid.
func (w *Window) showCatalogue() {
	var (
		items []widgets.Item
		kinds []*engine.Kind // nil for a heading and for the grid
	)
	for i, kind := range catalog.Behaviors {
		if i == 0 || kind.Family != catalog.Behaviors[i-1].Family {
			items, kinds = append(items, widgets.Item{Title: strings.ToUpper(string(kind.Family)), Heading: true}), append(kinds, nil)
		}
		items, kinds = append(items, widgets.Item{Title: kind.Title}), append(kinds, kind)
	}
	items, kinds = append(items, widgets.Item{Title: "DATA", Heading: true}, widgets.Item{Title: "Grid"}), append(kinds, nil, nil)

	title, text, source := widgets.NewHeading(""), widgets.NewParagraph(""), widgets.NewNote("")
	title.SizeName = theme.SizeNameSubHeadingText
	var chosen *engine.Kind
	var list *widgets.Outline
	list = widgets.NewOutline(func(i int) {
		if items[i].Heading {
			list.Select(i + 1)
			return
		}
		chosen = kinds[i]
		doc, credit := "A grid with a cell size and initial values of your own, which a behavior adopts by its name.", ""
		if chosen != nil {
			doc, credit = chosen.Doc, creditOf(chosen)
		}
		title.SetText(items[i].Title)
		text.SetText(doc)
		source.Say(credit, "")
	})
	list.SetItems(items)
	split := container.NewHSplit(list, container.NewVBox(title, text, source))
	split.Offset = 0.38
	d := dialog.NewCustomConfirm("Add to the project", "Add", "Cancel", split, func(add bool) {
		if add && chosen != nil {
			w.outline.addBehavior(chosen)
		} else if add {
			w.outline.addGrid()
		}
	}, w)
	d.Resize(fyne.NewSize(760, 600))
	d.Show()
	list.Select(1) // only now, when the list has a size, does this not scroll it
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
