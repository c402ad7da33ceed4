package experiment

import (
	"bytes"
	"path/filepath"

	"alma/engine/files"
	"alma/engine/project"
)

// IsFile reports whether a file is an experiment and not a project, by whether it names a model.
func IsFile(path string) bool {
	if !project.IsProjectFile(path) {
		return false
	}
	text, _, _ := files.ReadText(path)
	for line := range bytes.Lines(text) {
		// Only then is it decoded, since a project with a tree map takes long.
		if bytes.HasPrefix(bytes.TrimLeft(line, " \t\"'"), []byte("model")) {
			document, _ := project.Decode(text, path)
			return document["model"] != nil
		}
	}
	return false
}

// FolderOf returns the sweep's folder that a path is or lies directly in, or "" if there is none.
// A fitted project in it is a model of its own.
func FolderOf(path string) string {
	switch dir := filepath.Dir(path); {
	case IsFolder(path):
		return path
	case IsFolder(dir) && filepath.Base(path) != fittedFile:
		return dir
	}
	return ""
}

// ModelPath returns the model as it can be opened from the working folder.
func (e *Experiment) ModelPath() string {
	if e.modelIsPath() {
		return e.path(e.Model)
	}
	return e.Model
}
