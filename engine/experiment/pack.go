package experiment

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"

	"alma/engine"
	"alma/engine/files"
	"alma/engine/formats/gis"
	"alma/engine/project"
)

// parcel is a sweep as its folder holds it. A data file's folder is named after its content, so the
// same sweep gives the same bytes wherever its files were.
type parcel struct {
	manifest
	// texts holds the experiment and the project, and sources where each data file is.
	texts   map[string][]byte
	sources map[string]string
	// stored gives the name in the folder for the path of a data file.
	stored map[string]string
	data   []engine.Input
	err    error
}

func pack(e *Experiment, model *engine.Project) (*parcel, error) {
	p, err := newPlan(e, model)
	if err != nil {
		return nil, err
	}
	// Reading back what is written gives the form that a second reading keeps.
	base, err := project.Parse(project.Marshal(p.base), projectFile)
	if err != nil {
		return nil, err
	}
	k, own := &parcel{sources: map[string]string{}, stored: map[string]string{}}, e.Clone()
	own.Model, own.Species, own.Set = projectFile, "", nil
	project.ChangeFiles(base, k.add)
	own.changeFiles(base, func(file string) string { return k.add(e.path(file)) })
	k.texts = map[string][]byte{experimentFile: own.Marshal(), projectFile: project.Marshal(base)}
	k.manifest = manifest{
		Format: folderFormat, Version: engine.Version, Runs: p.runs(), FirstSeed: p.seed(0), LastSeed: p.seed(p.Replicates - 1), Sources: model.Origin.Inputs,
	}
	for _, name := range []string{experimentFile, projectFile} {
		k.Files = append(k.Files, engine.Input{Name: name, SHA256: files.Hash(k.texts[name])})
	}
	k.Files = append(k.Files, k.data...)
	return k, k.err
}

// add returns the name that a data file has in the folder. The parts of a GIS file go with it.
func (k *parcel) add(file string) string {
	if name, added := k.stored[file]; added {
		return name
	}
	// The runs have been checked, so a file that is missing is one that they do not use.
	if files.CheckOrdinary(file) != nil {
		return path.Join(dataFolder, "unused", filepath.Base(file))
	}
	parts := gis.Files(file)
	var hashes []byte
	inputs := make([]engine.Input, len(parts))
	for i, part := range parts {
		hash, err := files.HashFile(part)
		inputs[i].SHA256, hashes, k.err = hash, append(hashes, hash...), errors.Join(k.err, err)
	}
	for i, part := range parts {
		inputs[i].Name = path.Join(dataFolder, files.Hash(hashes)[:12], filepath.Base(part))
		if !slices.Contains(k.data, inputs[i]) {
			k.data, k.sources[inputs[i].Name] = append(k.data, inputs[i]), part
		}
	}
	k.stored[file] = inputs[0].Name
	return inputs[0].Name
}

// store writes what the folder lacks. The manifest comes first, so that a folder which was left
// half made is known for this sweep's.
func (k *parcel) store(dir string, overwrite bool) (err error) {
	if k.texts[manifestFile], err = toml.Marshal(k.manifest); err != nil {
		return err
	}
	for _, file := range slices.Concat([]engine.Input{{Name: manifestFile}}, k.Files) {
		target := filepath.Join(dir, file.Name)
		_, missing := os.Lstat(target)
		if text, isText := k.texts[file.Name]; isText && (missing != nil || overwrite) {
			err = files.ReplaceOwn(target, files.Content(text))
		} else if missing != nil {
			err = copyData(k.sources[file.Name], target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func copyData(source, target string) error {
	inner := filepath.Dir(target)
	for _, folder := range []string{filepath.Dir(inner), inner} {
		if err := makeFolder(folder); err != nil {
			return err
		}
	}
	return files.Copy(source, target)
}
