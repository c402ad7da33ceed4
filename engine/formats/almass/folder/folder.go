// Package folder makes a project of an ALMaSS run folder.
package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/formats/almass"
	"alma/engine/param"
)

// The files that ALMaSS looks for.
const (
	configName = "TIALMaSSConfig.cfg"
	batchName  = "BatchALMaSS.ini"
)

// Is reports whether a model is a folder, or a file that stands for one.
func Is(model string) bool {
	info, err := os.Stat(model)
	return err == nil && info.IsDir() || hasExtension(model, ".cfg") || hasExtension(model, ".ini")
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// importer gathers the problems of all the files, so that a user sees them at once.
type importer struct {
	dir      string
	project  *engine.Project
	config   config
	problems param.Problems
}

// Read imports a run folder, or the one of a .cfg or .ini file, which then takes the place of the
// usual one. An empty species leaves it to the folder, and the error may then be a *SpeciesError.
func Read(model, species string) (*engine.Project, error) {
	im := &importer{dir: model, project: engine.NewProject()}
	im.project.Origin = engine.Origin{File: model, Places: map[string]string{}}
	batch, err := im.readStart(model)
	if err != nil {
		return nil, err
	}
	chosen, err := im.chooseSpecies(batch, species)
	if err != nil {
		return nil, err
	}
	im.project.Run.Title = filepath.Base(absolute(im.dir))
	im.project.Run.Length = clock.Span(batch.Years) * clock.Year
	im.seed()
	im.weather()
	im.land()
	if chosen != nil {
		im.animals(chosen, batch)
		im.probes(batch, chosen)
	}
	if len(im.problems) > 0 {
		return nil, im.problems
	}
	im.noteUnused()
	return im.project, nil
}

// readStart reads the two files that name all the others.
func (im *importer) readStart(model string) (*almass.Batch, error) {
	var configPath, batchPath string
	switch info, err := os.Stat(model); {
	case err != nil:
		return nil, param.Problem{File: model, Message: "there is no such file; check its name"}
	case info.IsDir():
	case hasExtension(model, ".cfg"):
		im.dir, configPath = filepath.Dir(model), model
	default:
		im.dir, batchPath = filepath.Dir(model), model
	}
	if configPath == "" {
		if configPath = locate(im.dir, configName); configPath == "" {
			return nil, param.Problem{File: im.dir, Message: "there is no " + configName + ", so this is not an ALMaSS run folder; name one, or a project in it"}
		}
	}
	settings, input, err := almass.ReadConfig(configPath)
	if err != nil {
		return nil, err
	}
	im.config = newConfig(settings)
	if named := im.config.get("INI_FILE", batchName); batchPath == "" {
		if batchPath = im.find(named, "the years and the species"); batchPath == "" {
			return nil, im.problems
		}
	}
	batch, err := almass.ReadBatch(batchPath)
	if err == nil {
		im.used(input, batch.Input)
	}
	return batch, err
}

func (im *importer) seed() {
	im.set("run.seed", "G_FIXEDRANDOMSEED")
	if !im.flag("G_FIXEDRANDOMSEQUENCE") {
		im.note("ALMaSS would draw a new seed for each run. This run has the seed %d; set another for each replicate", im.project.Run.Seed)
	}
}

// ok records an error, if there is one.
func (im *importer) ok(err error) bool {
	im.problems.Add("", err)
	return err == nil
}

func (im *importer) used(inputs ...engine.Input) {
	im.project.Origin.Inputs = append(im.project.Origin.Inputs, inputs...)
}

func (im *importer) note(format string, args ...any) {
	im.project.Origin.Notes = append(im.project.Origin.Notes, fmt.Sprintf(format, args...))
}

// placed says where the value of a key of the project came from.
func (im *importer) placed(key string, at almass.Place) {
	if at.Path != "" {
		im.project.Origin.Places[key] = at.String()
	}
}
