package project

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/param"
	"alma/engine/pop"
)

// Marshal returns a project as TOML. The lines are laid out here, and not by the library, to keep
// the declared order, a species to a column, and each parameter's help above it.
func Marshal(p *engine.Project) []byte {
	w := &writer{}
	w.line("format = %d", Format)
	w.line("species = %s", list(p.Species))
	w.block("[run]", p.RunBlock())
	w.block("[site]", p.SiteBlock())
	for _, kind := range catalog.Sections {
		for _, c := range p.Sections {
			if c.Kind == kind {
				w.block("["+kind.Name+"]", p.Block(c))
			}
		}
	}
	for _, g := range p.Grids {
		w.block("[[grid]]", p.GridBlock(g))
	}
	for _, c := range p.Behaviors {
		w.behavior(p, c)
	}
	if len(p.Notes) > 0 {
		w.line("\n[notes]")
	}
	for _, key := range slices.Sorted(maps.Keys(p.Notes)) {
		w.line("%s = %s", quoted(key), quoted(p.Notes[key]))
	}
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.Buffer, format+"\n", args...) }

func (w *writer) behavior(p *engine.Project, c *engine.Component) {
	w.line("\n[[behavior]]\nid = %s\nkind = %s", quoted(c.ID), quoted(c.Kind.Name))
	if c.Notes != "" {
		w.line("notes = %s", quoted(c.Notes))
	}
	if c.Off {
		w.line("off = true")
	}
	if targets := c.Kind.Targets; targets != nil {
		var stages []string
		for stage, name := range targets.Names {
			var species []string
			for i := range p.Species {
				if c.Apply.Has(i, pop.Stage(stage)) {
					species = append(species, p.Species[i])
				}
			}
			if len(species) == len(p.Species) && species != nil {
				stages = append(stages, name+" = "+quoted(param.AllSpecies))
			} else if species != nil {
				stages = append(stages, name+" = "+list(species))
			}
		}
		w.line("apply = %s", inline(stages))
	}
	w.fields(p.Block(c))
}

func (w *writer) block(header string, b param.Block) {
	w.line("\n%s", header)
	w.fields(b)
}

func (w *writer) fields(b param.Block) {
	for _, f := range b.Fields {
		if omitted(b, f) {
			continue
		}
		if f.Unit == "" {
			w.line("# %s", f.Doc)
		} else {
			w.line("# %s [%s]", f.Doc, f.Unit)
		}
		w.line("%s = %s", f.Key, fieldValue(b, f))
	}
}

// omitted leaves out a field that is empty, or that is not in use and holds its default.
func omitted(b param.Block, f *param.Field) bool {
	if rows, _ := b.Size(f); rows == 0 || f.Shape == param.Table {
		return rows == 0 && (f.Shape != param.Table || b.Presetter() == nil)
	}
	for c := range b.Cells(f) {
		if c.Text() != f.Default {
			return false
		}
	}
	return f.Default == "" || !b.Shown(f)
}

func fieldValue(b param.Block, f *param.Field) string {
	switch f.Shape {
	case param.PerSpecies:
		return bySpecies(b, func(i int) string { return literal(b.Cell(f, i, 0)) })
	case param.PerPair:
		return bySpecies(b, func(i int) string {
			return bySpecies(b, func(j int) string { return literal(b.Cell(f, i, j)) })
		})
	case param.Table:
		return tableValue(b, f)
	default:
		return literal(b.Cell(f, 0, 0))
	}
}

func tableValue(b param.Block, f *param.Field) string {
	var pairs []string
	rows, _ := b.Size(f)
	lines := make([]string, rows)
	for i := range lines {
		pairs = pairs[:0]
		for j, column := range f.Columns {
			if value := literal(b.Cell(f, i, j)); value != `""` || column.Default != "" {
				pairs = append(pairs, column.Key+" = "+value)
			}
		}
		lines[i] = "  " + inline(pairs) + ",\n"
	}
	return "[\n" + strings.Join(lines, "") + "]"
}

// bySpecies writes one value if all species share it, and otherwise those that have one.
func bySpecies(b param.Block, value func(species int) string) string {
	var values, pairs []string
	for i, name := range b.Species {
		if values = append(values, value(i)); values[i] != `""` {
			pairs = append(pairs, toml.Key{name}.String()+" = "+values[i])
		}
	}
	if len(slices.Compact(values)) == 1 && !strings.HasPrefix(values[0], "{") {
		return values[0]
	}
	return inline(pairs)
}

func literal(c param.Cell) string {
	text := c.Text()
	if text == "-0" && c.Field.Type == param.Real {
		return "-0.0" // as a TOML integer it would lose its sign, which a digest can show
	}
	if t := c.Field.Type; text != "" && (t == param.Real || t == param.Whole || t == param.Flag) {
		return text
	}
	return quoted(text)
}

func quoted(text string) string {
	// The library takes 4 kB for each text, and a tree map has several for each tree.
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	encoded, _ := toml.Marshal(text) // a string always encodes
	return string(encoded)
}

func list(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = quoted(text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func inline(pairs []string) string {
	if len(pairs) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}
