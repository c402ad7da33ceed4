package sortie

import (
	"slices"
	"strings"

	"alma/engine/param"
)

// fill reads the fields that name their elements. A value that the file lacks and the run needs is
// left empty for Check to report, never given a default.
func (im *importer) fill(b param.Block, within *element) {
	var lacking []lack
	for _, f := range b.Fields {
		names, optional := strings.CutSuffix(f.Sortie, "?")
		if names == "" {
			continue
		}
		_, neighbours := b.Size(f)
		for j := range neighbours {
			name := names
			if f.Shape == param.PerPair {
				name = strings.ReplaceAll(names, "*", b.Species[j])
			}
			for _, c := range im.fillColumn(b, f, j, within, strings.Split(name, "|")) {
				if !optional {
					lacking = append(lacking, lack{c, name})
				}
			}
		}
	}
	for _, l := range lacking {
		if b.Used(l.cell) {
			im.project.Origin.Places[l.cell.Key()] = im.place(within) + " lacks <" + strings.ReplaceAll(l.element, "|", "> or <") + ">"
			if l.cell.Set("") != nil {
				im.fail(within, "there is no <%s> for %s; add it", l.element, l.cell.Key())
			}
		}
	}
}

type lack struct {
	cell    param.Cell
	element string
}

// fillColumn reads a value, or one for each species, and returns the cells that got none.
func (im *importer) fillColumn(b param.Block, f *param.Field, j int, within *element, names []string) (lacking []param.Cell) {
	rows, _ := b.Size(f)
	sources := make([]*element, rows)
	for _, name := range names {
		e := within.find(name).use()
		if f.Shape == param.Single {
			sources[0] = prefer(sources[0], e)
			continue
		}
		for species, value := range im.bySpecies(e) {
			sources[species] = prefer(sources[species], value)
		}
	}
	for i, source := range sources {
		if c := b.Cell(f, i, j); source == nil {
			lacking = append(lacking, c)
		} else {
			im.set(c, source)
		}
	}
	return lacking
}

// bySpecies returns each species' element in a list, or nil where it has none.
func (im *importer) bySpecies(list *element) []*element {
	if list == nil {
		return nil
	}
	values := make([]*element, len(im.project.Species))
	for _, e := range list.children {
		name := e.attribute("species")
		switch species, err := param.Match("species", name, im.project.Species); {
		case err != nil:
			im.note("Values for %.60q are not used, because it is not in the species list.", name)
		case values[species] == nil:
			values[species] = e
		case values[species].text != e.text:
			im.note("%s has several values in <%s>; as in SORTIE-ND, the first is used.", name, list.name)
		}
	}
	return values
}

// prefer chooses between two elements for one value. Older files hold both, the unused one as zero.
func prefer(earlier, later *element) *element {
	if earlier == nil {
		return later
	}
	if v, _ := param.ParseReal(earlier.text); v == 0 && later != nil && later.text != "" {
		return later
	}
	return earlier
}

func (im *importer) set(c param.Cell, e *element) {
	text := e.text
	if species := e.attribute("species"); text == "" && species != "" && c.Field.Type != param.Real {
		im.report(e, noValueFor(species)) // Check reports an empty number, if the run needs it
		return
	}
	if choices := c.Field.Choices; choices != nil && !slices.Contains(choices, text) {
		text = choices[im.whole(e, text, 0, int64(len(choices)-1))]
	}
	im.report(e, c.Set(text))
	im.comesFrom(c.Key(), e)
}
