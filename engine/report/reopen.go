package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"alma/engine"
	"alma/engine/files"
)

// Reopened is the run that a folder holds. Nothing in the folder changes before GoOn.
type Reopened struct {
	Record
	// ProjectFile is the path of the project, and Project its text.
	ProjectFile string
	Project     []byte
	// Imported is the project's engine.Origin.Imported.
	Imported []byte
}

// Reopen claims a folder until Finish or Release, and reads its run. Of one that is done it reads
// only the record.
func (f *Folder) Reopen() (r Reopened, err error) {
	if r.Record, err = ReadRecord(f.dir); err != nil {
		return r, err
	}
	if err := f.claim(); r.Status == Done {
		if err == nil {
			_ = f.tidy() // in case it was killed at the very end
		}
		return r, nil
	} else if err != nil {
		return r, err
	}
	// Its last holder may have finished it meanwhile.
	if r.Record, err = ReadRecord(f.dir); err != nil || r.Status == Done {
		return r, err
	}
	f.record, r.ProjectFile = r.Record, f.path(projectFile)
	if _, err := os.Lstat(r.ProjectFile); errors.Is(err, fs.ErrNotExist) {
		return r, fmt.Errorf("%s has no %s: %w; run the model again", f.dir, projectFile, ErrNoRun)
	}
	if r.Resume == nil {
		return r, fmt.Errorf("%s does not say how to resume; run the model again", f.path(runFile))
	}
	text, input, err := files.ReadText(r.ProjectFile)
	if err == nil && input.SHA256 != r.Resume.ProjectSHA256 {
		err = fmt.Errorf("%s has changed since the run began; put it back as it was, or run it into a new folder", r.ProjectFile)
	}
	r.Project = text
	r.Imported, _, _ = files.ReadText(f.path(importedFile)) // most projects have none
	return r, err
}

// GoOn gives a simulation of the reopened project the state of the last checkpoint, and cuts the
// outputs back to that moment. Without a checkpoint it removes them, and reports false. spunUp says
// whether the simulation has the state of a spin-up.
func (f *Folder) GoOn(sim *engine.Simulation, spunUp bool) (restored bool, err error) {
	if name := changedInput(f.record.Inputs, sim.Project().Origin.Inputs); name != "" {
		return false, fmt.Errorf("the data file %s has changed since the run began; put it back as it was, or run %s into a new folder",
			name, f.path(projectFile))
	}
	contents, snapshot, err := f.readCheckpoint()
	if err != nil {
		return false, err
	}
	if restored = snapshot != nil; restored {
		if err := f.restore(sim, contents, snapshot); err != nil {
			return false, f.unusable(err)
		}
	} else if spunUp != (f.record.SpunUpTo != nil) {
		return false, fmt.Errorf("the run in %s has no checkpoint, and only its experiment has the state that it began from; run that again", f.dir)
	}
	f.record.Status, f.record.Error, f.record.Version = Unfinished, "", engine.Version
	if err := f.removeOutputs(f.record.Outputs); err != nil {
		return false, err
	}
	for _, o := range f.outputs {
		if err := os.Truncate(o.path, o.size); err != nil {
			return false, err
		}
	}
	return restored, f.writeRecord()
}

// changedInput names a data file that is not as it was. The recorded inputs end with the data files,
// after those of the model, which the saved project stands for.
func changedInput(recorded, data []engine.Input) string {
	data = slices.Clone(data)
	for i, input := range data {
		if data[i] = asRecorded(input, recorded); !slices.Contains(recorded, data[i]) {
			return input.Name
		}
	}
	for i := 1; i <= min(len(data), len(recorded)); i++ {
		if before := recorded[len(recorded)-i]; before != data[len(data)-i] {
			return before.Name
		}
	}
	return ""
}

// asRecorded gives an input the kind of hash that a record has for it. Alma 0.2.0 took the SHA-256 of rasters too.
func asRecorded(input engine.Input, recorded []engine.Input) engine.Input {
	if input.XXH128 != "" && !slices.ContainsFunc(recorded, func(r engine.Input) bool { return r.XXH128 != "" }) {
		input.SHA256, _ = files.HashFile(input.Path) // then it is not the recorded one
		input.XXH128 = ""
	}
	input.Path = ""
	return input
}

func (f *Folder) restore(sim *engine.Simulation, contents checkpointContents, snapshot []byte) error {
	if contents.ProjectSHA256 != f.record.Resume.ProjectSHA256 || !slices.Equal(contents.Inputs, f.record.Inputs) {
		return errors.New("it belongs to another run")
	}
	for _, mark := range contents.Outputs {
		if err := f.adopt(mark); err != nil {
			return err
		}
	}
	return sim.Restore(snapshot)
}
