package sortie

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// slashed turns a path from any system into one with forward slashes.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// locate finds a file whose path may be from another machine: as written, or else beside the
// parameter file. A path on a network is never followed, because opening a file must not reach out.
func (im *importer) locate(written string) string {
	dir, name := filepath.Dir(im.project.Origin.File), slashed(written)
	if native := filepath.FromSlash(name); filepath.IsAbs(native) {
		if !strings.HasPrefix(name, "//") && exists(native) {
			return native
		}
	} else if found := inAnyCase(dir, strings.Split(name, "/")...); exists(found) {
		return found
	}
	beside := inAnyCase(dir, path.Base(name))
	if exists(beside) {
		im.note("%s was found beside the parameter file, as %s.", written, filepath.Base(beside))
	}
	return beside
}

func exists(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}

// inAnyCase joins the parts of a path, each spelled as its folder has it.
func inAnyCase(dir string, parts ...string) string {
	for _, part := range parts {
		if _, err := os.Stat(filepath.Join(dir, part)); err != nil {
			entries, _ := os.ReadDir(dir) // reading the file reports what is wrong
			for _, entry := range entries {
				if strings.EqualFold(entry.Name(), part) {
					part = entry.Name()
				}
			}
		}
		dir = filepath.Join(dir, part)
	}
	return dir
}
