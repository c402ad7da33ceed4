package project_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/enginetest"
	"alma/engine/param"
	"alma/engine/project"
)

// anyProject draws behaviors of any kinds, for species of any names, with values right or wrong.
func anyProject(t *rapid.T) *engine.Project {
	p := engine.NewProject()
	names := rapid.SliceOfNDistinct(rapid.StringMatching(`all|[A-Zé][a-z "'.,=#\\]{0,6}[a-z0-9]`), 1, 4, rapid.ID).Draw(t, "species")
	p.Run.Notes = rapid.String().Draw(t, "notes")
	for _, kind := range catalog.Sections {
		p.Section(kind)
	}
	p.SetSpecies(names, slices.Repeat([]int{param.NewSpecies}, len(names)))
	for _, kind := range rapid.SliceOfN(rapid.SampledFrom(catalog.Names(catalog.Behaviors)), 0, 6).Draw(t, "kinds") {
		found, _ := catalog.Behavior(kind)
		p.AddBehavior(found, kind)
	}
	for _, b := range p.Blocks() {
		f := rapid.SampledFrom(append([]*param.Field{nil}, b.Fields...)).Draw(t, "field")
		if f == nil {
			continue
		}
		if f.Shape == param.Table {
			b.AddRow(f)
		}
		for c := range b.Cells(f) {
			texts := append(c.Options(), "", "3", "-2.5e-9", "true", "2 years", names[0])
			_ = c.Set(rapid.SampledFrom(texts).Draw(t, "text")) // a cell keeps its value if it cannot take the text
			if file, ok := param.As[param.File](c); ok && *file != "" {
				*file = param.File(filepath.Join(os.TempDir(), string(*file))) // absolute, as an open project's are
			}
		}
	}
	return p
}

func TestAnyProjectReloadsAsSaved(t *testing.T) {
	enginetest.Property(t, func(t *rapid.T) {
		p := anyProject(t)
		reloaded, err := project.Parse(project.Marshal(p), "saved.toml")
		if err != nil {
			t.Fatal(err)
		}
		blocks := reloaded.Blocks()
		for i, b := range p.Blocks() {
			for _, f := range b.Fields {
				got := slices.Collect(blocks[i].Cells(f))
				if !slices.EqualFunc(slices.Collect(b.Cells(f)), got, func(a, b param.Cell) bool { return a.Text() == b.Text() }) {
					t.Fatalf("%s.%s changed", b.Path, f.Key)
				}
			}
		}
		if !bytes.Equal(project.Marshal(reloaded), project.Marshal(p)) {
			t.Fatal("the reloaded project saves as other text")
		}
	})
}

func TestBadProjectsNameFilePlaceAndCause(t *testing.T) {
	const oak = "format = 1\nspecies = ['Oak']\n[[behavior]]\nkind = 'stochastic-mortality'\nid = 'death'\n"
	for text, phrases := range map[string][]string{
		"":                                      {"is empty"},
		"title = 'x'":                           {"not an Alma project"},
		"format = 2":                            {"format 2", "newer Alma"},
		"format = 1\n[site\n":                   {"bad.toml:", "not valid TOML"},
		"format = 1\n[sight]":                   {"sight", "no section"},
		"format = 1\nsite.width = -1":           {"site.width", "-1"},
		"format = 1\nsite.width = nan":          {"site.width", "not a number"},
		"format = 1\nrun.length = 5":            {"run.length", "5 years"},
		"format = 1\nspecies = ['A', 'A']":      {"two species"},
		"format = 1\n[[behavior]]\nkind = 'gl'": {"kind", `"gl"`},
		oak + "rat = 0.1":                       {"behavior.death.rat", `did you mean "rate"`},
		oak + "rate = { Elm = 0.1 }":            {"behavior.death.rate.Elm", "Oak"},
		oak + "rate = 2":                        {"behavior.death.rate.Oak", "2"},
		oak + "rate = [1]":                      {"behavior.death.rate"},
		oak + "apply = { larva = 'all' }":       {"behavior.death.apply.larva", "adult"},
	} {
		p, err := project.Parse([]byte(text), "bad.toml")
		if err == nil {
			err = engine.Check(p).Err()
		}
		enginetest.Mentions(t, err, append(phrases, "bad.toml")...)
	}
}

func TestAProjectSavedByNotepadOpens(t *testing.T) {
	saved := project.Marshal(enginetest.Open(t, "example:forest"))
	windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(saved, []byte("\n"), []byte("\r\n")))
	enginetest.Must(t, err)
	path := filepath.Join(t.TempDir(), "Forêt 1.TOML")
	enginetest.Must(t, os.WriteFile(path, windows, 0o666))
	if !bytes.Equal(project.Marshal(enginetest.Open(t, path)), saved) {
		t.Error("it opened as another project")
	}
}
