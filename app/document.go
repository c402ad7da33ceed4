package app

import (
	"cmp"
	"path/filepath"
	"strings"

	"alma/engine"
	"alma/engine/param"
	"alma/engine/project"
	"alma/widgets"
)

// document is the open project.
type document struct {
	project *engine.Project
	// path is where Save writes. It is empty for a new project, an example or an imported file.
	path string
	// name stands in the title bar and starts the names of saved files.
	name string
	// revision counts edits, and saved is its value when the project was last read or written.
	revision, saved int

	problems param.Problems
	faults   map[string]string
}

func newDocument() *document { return &document{project: engine.NewProject(), name: "untitled"} }

func openDocument(model string) (*document, error) {
	p, err := project.Open(model)
	if err != nil {
		return nil, err
	}
	d := &document{project: p, name: filepath.Base(strings.TrimPrefix(model, project.ExamplePrefix))}
	if project.IsProjectFile(model) {
		d.path = model
	}
	d.setProblems(engine.Check(p))
	return d, nil
}

func (d *document) unsaved() bool { return d.revision != d.saved }

func (d *document) stem() string { return strings.TrimSuffix(d.name, filepath.Ext(d.name)) }

func (d *document) saveAs(path string) error {
	if err := project.Save(d.project, path); err != nil {
		return err
	}
	d.path, d.name, d.saved = path, filepath.Base(path), d.revision
	return nil
}

func (d *document) setProblems(problems param.Problems) {
	d.problems, d.faults = problems, map[string]string{}
	for _, p := range problems {
		d.faults[p.Key] = cmp.Or(d.faults[p.Key], widgets.Sentence(p.Message))
	}
}

// fault returns the problem at a key. A cell of a table also shows that of its row.
func (d *document) fault(key string) string {
	row := key[:max(0, strings.LastIndex(key, "."))]
	if last := row[strings.LastIndex(row, ".")+1:]; last != "" && strings.Trim(last, "0123456789") == "" {
		return cmp.Or(d.faults[key], d.faults[row])
	}
	return d.faults[key]
}

// faultyUnder reports whether any problem lies at or under one of the keys.
func (d *document) faultyUnder(keys ...string) bool {
	for _, p := range d.problems {
		for _, key := range keys {
			if _, under := param.CutKey(p.Key, key); under {
				return true
			}
		}
	}
	return false
}
