// Package docs_test keeps the generated parts of the manual current.
package docs_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/enginetest"
	"alma/engine/grid"
	"alma/engine/param"
)

var update = flag.Bool("update", false, "rewrite the generated parts")

const marker = "<!-- `make docs` generates the rest of this page from the declarations. -->\n"

func TestGeneratedPagesAreCurrent(t *testing.T) {
	for name, generate := range map[string]func(*page){
		"behaviors.md": (*page).behaviors, "parameters.md": (*page).parameters, "differences.md": (*page).differences,
	} {
		stored, err := os.ReadFile(name)
		enginetest.Must(t, err)
		written, _, _ := strings.Cut(string(stored), marker)
		var p page
		p.WriteString(written + marker)
		if generate(&p); *update {
			enginetest.Must(t, os.WriteFile(name, []byte(p.String()), 0o666))
		} else if p.String() != string(stored) {
			t.Errorf("%s is out of date; run `make docs`", name)
		}
	}
}

func TestEveryBehaviorSaysWhatItDoesAndHowItWasChecked(t *testing.T) {
	for _, kind := range catalog.Behaviors {
		if kind.Doc == "" || kind.Checked == "" && len(kind.Sortie) > 0 {
			t.Errorf("%s lacks Doc or Checked", kind.Name)
		}
	}
}

type page struct{ strings.Builder }

func (p *page) paragraph(format string, args ...any) {
	p.WriteString("\n" + fmt.Sprintf(format, args...) + "\n")
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

func (p *page) header(titles ...string) {
	p.WriteString("\n")
	p.row(titles...)
	p.row(slices.Repeat([]string{"---"}, len(titles))...)
}

func link(kind *engine.Kind) string {
	return fmt.Sprintf("[%s](parameters.md#%s)", kind.Title, kind.Name)
}

func (p *page) behaviors() {
	var family engine.Family
	for _, kind := range catalog.Behaviors {
		if kind.Family != family {
			family = kind.Family
			p.paragraph("## %s", strings.ToUpper(string(family[:1]))+string(family[1:]))
			p.header("Behavior", "In SORTIE-ND", "How it was checked")
		}
		p.row(link(kind), strings.Join(kind.SortieNames(), ", "), kind.Checked)
	}
}

func (p *page) differences() {
	for _, kind := range slices.Concat(catalog.Sections, catalog.Behaviors) {
		if len(kind.Differences) > 0 {
			p.paragraph("### %s\n\n- %s", link(kind), strings.Join(kind.Differences, "\n- "))
		}
	}
}

func (p *page) parameters() {
	empty := engine.NewProject()
	p.paragraph("## Sections")
	for _, b := range []param.Block{empty.RunBlock(), empty.SiteBlock(), param.Bind(new(grid.Spec), "grid", nil)} {
		p.paragraph("### %s", b.Path)
		p.fields(b.Fields)
	}
	p.kinds(catalog.Sections)
	p.paragraph("## Behaviors")
	p.kinds(catalog.Behaviors)
}

func (p *page) kinds(kinds []*engine.Kind) {
	for _, kind := range kinds {
		p.paragraph("### %s\n\n**%s.** %s", kind.Name, kind.Title, kind.Doc)
		if targets := kind.Targets; targets != nil {
			p.paragraph("Stages: %s.", strings.Join(targets.Named(targets.Allowed), ", "))
		}
		if kind.Source != "" {
			p.paragraph("Source: %s.", strings.TrimSuffix(kind.Source, "."))
		}
		p.fields(catalog.Fields(kind))
	}
}

func (p *page) fields(fields []*param.Field) {
	if len(fields) > 0 {
		p.header("Key", "Meaning", "Unit", "Allowed", "Default")
	}
	for _, f := range fields {
		p.field(f.Key, f)
		for _, column := range f.Columns {
			p.field(f.Key+".N."+column.Key, column)
		}
	}
}

var shapes = map[param.Shape]string{param.PerSpecies: ", by species", param.PerPair: ", by pair", param.Table: ", a table"}

func (p *page) field(key string, f *param.Field) {
	meaning, preset := f.Doc, f.Default
	if condition := f.Condition(); condition != "" {
		meaning += ". Used when " + condition
	}
	if len(f.Choices) > 0 {
		preset = cmp.Or(preset, f.Choices[0])
	}
	p.row("`"+key+"`"+shapes[f.Shape], meaning, f.Unit, cmp.Or(strings.Join(f.Choices, ", "), f.Range()), preset)
}
