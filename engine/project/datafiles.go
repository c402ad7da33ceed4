package project

import (
	"path/filepath"

	"alma/engine"
	"alma/engine/param"
)

// MarshalFor is Marshal for a file in the given folder, from which it gives the paths of data files.
func MarshalFor(p *engine.Project, folder string) []byte {
	p = p.Clone()
	from := resolved(folder)
	changeFiles(p, func(path string) string {
		if relative, err := filepath.Rel(from, resolved(path)); err == nil {
			return filepath.ToSlash(relative)
		}
		return path // on another drive
	})
	return Marshal(p)
}

// anchorFiles makes the paths of data files absolute, so that they hold wherever the project is saved.
func anchorFiles(p *engine.Project, folder string) {
	from := resolved(folder)
	changeFiles(p, func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(from, path)
	})
}

// resolved follows links as far as the path exists, because ".." leads out of a link's target.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

func changeFiles(p *engine.Project, change func(path string) string) {
	for _, b := range p.Blocks() {
		for _, f := range b.Fields {
			if f.Shape != param.Single {
				continue
			}
			if file, ok := param.As[param.File](b.Cell(f, 0, 0)); ok && *file != "" {
				*file = param.File(change(string(*file)))
			}
		}
	}
}
