package folder

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"alma/engine/formats/almass"
	"alma/engine/param"
)

// find returns the path of a file that is named, or else records a problem and returns nothing.
func (im *importer) find(name almass.Name, holds string) string {
	found := locate(im.dir, name.Text)
	if found == "" {
		problem := name.Problemf("the folder has no file %q, for %s; add it, or correct the name", name.Text, holds)
		if name.Path == "" {
			problem = param.Problem{File: im.dir, Message: problem.Message}
		}
		im.ok(problem)
	}
	return found
}

// locate finds a file as Windows would: with either separator and in any letter case. A path from
// another computer leads to the file of that name in the folder.
func locate(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case filepath.IsAbs(name) && isFile(name):
		return name
	case path.IsAbs(name) || strings.Contains(name, ":/"):
		name = path.Base(name)
	}
	found := dir
	for part := range strings.SplitSeq(name, "/") {
		found = child(found, part)
	}
	if !isFile(found) {
		return ""
	}
	return found
}

func child(dir, name string) string {
	if name == ".." {
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			dir = target // whose parent it is
		}
	}
	exact := filepath.Join(dir, name)
	if _, err := os.Stat(exact); err != nil {
		entries, _ := os.ReadDir(dir) // then the file is not found
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				return filepath.Join(dir, entry.Name())
			}
		}
	}
	return exact
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// fileName drops the folders from the name of an output.
func fileName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }
