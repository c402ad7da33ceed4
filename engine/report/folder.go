package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"

	"alma/engine"
	"alma/engine/files"
)

const (
	projectFile = "project.toml"
	runFile     = "run.toml"
	runFormat   = 1
)

// Folder is the result folder of one run.
type Folder struct {
	dir      string
	tables   map[string]*csvTable
	files    map[string]*bufio.Writer
	archives map[string]*archive
	// closers complete the files, and run last to first.
	closers []func() error
	record  runRecord
}

// runRecord is run.toml.
type runRecord struct {
	Format  int    `toml:"format"`
	Version string `toml:"version"`
	// Status is unfinished, failed or done.
	Status string `toml:"status"`
	Error  string `toml:"error,omitempty"`
	Seed   int64  `toml:"seed"`
	Steps  int64  `toml:"steps"`
	Digest string `toml:"digest,omitempty"`
	// Outputs names the files that behaviors wrote.
	Outputs []string       `toml:"outputs,omitempty"`
	Inputs  []engine.Input `toml:"input"`
}

// NewFolder names a result folder and does not yet touch it.
func NewFolder(dir string) *Folder {
	return &Folder{dir: dir, tables: map[string]*csvTable{}, files: map[string]*bufio.Writer{}, archives: map[string]*archive{}}
}

// Begin claims the folder and stores the project as it will be run. Overwriting removes only the
// files that the earlier run wrote.
func (f *Folder) Begin(p *engine.Project, saved []byte, overwrite bool) error {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	if len(entries) > 0 && !overwrite {
		return fmt.Errorf("%s is not empty; name a new folder, or give --overwrite to replace the results in it", f.dir)
	}
	var earlier runRecord
	_, _ = toml.DecodeFile(filepath.Join(f.dir, runFile), &earlier) // without one, no file is known to be a result
	for _, entry := range entries {
		if slices.Contains(earlier.Outputs, entry.Name()) || slices.Contains(tableNames, entry.Name()) {
			if err := f.remove(entry.Name()); err != nil {
				return err
			}
		}
	}
	if err := f.remove(runFile); err != nil {
		return err
	}
	f.record = runRecord{Format: runFormat, Version: engine.Version, Status: "unfinished", Seed: p.Run.Seed, Inputs: p.Origin.Inputs}
	return errors.Join(f.writeRecord(), files.Replace(filepath.Join(f.dir, projectFile), saved))
}

// Finish completes the files and records how the run ended.
func (f *Folder) Finish(steps int64, digest string, failure error) error {
	var closing error
	for _, complete := range slices.Backward(f.closers) {
		closing = errors.Join(closing, complete())
	}
	f.record.Steps, f.record.Status, f.record.Digest = steps, "done", digest
	if failure = errors.Join(failure, closing); failure != nil {
		f.record.Status, f.record.Digest, f.record.Error = "failed", "", failure.Error()
	}
	return errors.Join(closing, f.writeRecord())
}

func (f *Folder) writeRecord() error {
	text, err := toml.Marshal(f.record)
	if err != nil {
		return err
	}
	return files.Replace(filepath.Join(f.dir, runFile), text)
}

func (f *Folder) remove(name string) error {
	if err := os.Remove(filepath.Join(f.dir, name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// File implements engine.Recorder.
func (f *Folder) File(name string) (io.Writer, error) {
	if w := f.files[name]; w != nil {
		return w, nil
	}
	file, err := f.create(name)
	if err != nil {
		return nil, err
	}
	w := bufio.NewWriterSize(file, 1<<16)
	f.files[name], f.closers = w, append(f.closers, file.Close, w.Flush)
	return w, nil
}

// Save implements engine.Recorder.
func (f *Folder) Save(name string, write func(io.Writer) error) error {
	file, err := f.create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func (f *Folder) create(name string) (*os.File, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return nil, fmt.Errorf("%q is not a file name; results are written only to their folder", name)
	}
	f.record.Outputs = append(f.record.Outputs, name)
	if err := f.remove(name); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// Table implements engine.Recorder.
func (f *Folder) Table(name string, columns ...string) (engine.TableWriter, error) {
	if t := f.tables[name]; t != nil {
		return t, nil
	}
	w, err := f.File(name)
	if err != nil {
		return nil, err
	}
	t := newCSVTable(w)
	f.tables[name], f.closers = t, append(f.closers, t.flush)
	return t, t.Write(columns)
}

// Archive implements engine.Recorder.
func (f *Folder) Archive(name string) (engine.ArchiveWriter, error) {
	if a := f.archives[name]; a != nil {
		return a, nil
	}
	w, err := f.File(name)
	if err != nil {
		return nil, err
	}
	a := newArchive(w)
	f.archives[name], f.closers = a, append(f.closers, a.close)
	return a, nil
}
