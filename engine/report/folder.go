package report

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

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
	dir    string
	tables map[string]*csvTable
	record runRecord
}

// runRecord is run.toml.
type runRecord struct {
	Format  int    `toml:"format"`
	Version string `toml:"version"`
	// Status is unfinished, failed or done.
	Status string         `toml:"status"`
	Error  string         `toml:"error,omitempty"`
	Seed   int64          `toml:"seed"`
	Steps  int64          `toml:"steps"`
	Digest string         `toml:"digest,omitempty"`
	Inputs []engine.Input `toml:"input"`
}

// NewFolder names a result folder and does not yet touch it.
func NewFolder(dir string) *Folder { return &Folder{dir: dir, tables: map[string]*csvTable{}} }

// Begin claims the folder and stores the project as it will be run. Overwriting removes only the
// files that a run writes.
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
	for _, name := range []string{runFile, populationsTable, treesTable, animalsTable, gridsTable} {
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	f.record = runRecord{Format: runFormat, Version: engine.Version, Status: "unfinished", Seed: p.Run.Seed, Inputs: p.Origin.Inputs}
	return errors.Join(f.writeRecord(), files.Replace(filepath.Join(f.dir, projectFile), saved))
}

// Finish closes the tables and records how the run ended.
func (f *Folder) Finish(steps int64, digest string, failure error) error {
	var closing error
	for _, t := range f.tables {
		t.csv.Flush()
		closing = errors.Join(closing, t.csv.Error(), t.file.Close())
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

// Table implements engine.Recorder.
func (f *Folder) Table(name string, columns ...string) (engine.TableWriter, error) {
	if t := f.tables[name]; t != nil {
		return t, nil
	}
	file, err := os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	t := &csvTable{file: file, csv: csv.NewWriter(bufio.NewWriterSize(file, 1<<16))}
	f.tables[name] = t
	return t, t.Write(columns)
}

type csvTable struct {
	file *os.File
	csv  *csv.Writer
}

// Write puts an apostrophe before text that a spreadsheet would take for a formula.
func (t *csvTable) Write(row []string) error {
	for i, field := range row {
		if field == "" || !strings.ContainsRune("=+-@\t\r", rune(field[0])) {
			continue
		}
		if _, err := strconv.ParseFloat(field, 64); err != nil {
			row[i] = "'" + field
		}
	}
	return t.csv.Write(row)
}
