package experiment

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"alma/engine"
	"alma/engine/files"
	"alma/engine/param"
	"alma/engine/project"
)

// The names in a sweep's folder, beside those of the tables.
const (
	manifestFile   = "sweep.toml"
	experimentFile = "experiment.toml"
	projectFile    = "project.toml"
	searchFile     = "search.toml"
	fittedFile     = "fitted.toml"
	reportFile     = "report.txt"
	lockFile       = ".lock"
	dataFolder     = "data"
	runsFolder     = "runs"
	figuresFolder  = "figures"
)

const folderFormat = 1

// manifest is sweep.toml.
type manifest struct {
	Format    int    `toml:"format"`
	Version   string `toml:"version"`
	Runs      int    `toml:"runs"`
	FirstSeed int64  `toml:"first_seed"`
	LastSeed  int64  `toml:"last_seed"`
	// Files are all that the runs depend on, by their paths in the folder.
	Files []engine.Input `toml:"file"`
	// Sources are what the model was read from.
	Sources []engine.Input `toml:"source,omitempty"`
}

// ErrChanged marks the refusal of a folder that holds another sweep.
var ErrChanged = errors.New("name a new folder")

// Sweep is an experiment in its folder. Use it from one goroutine at a time; any number of them,
// in any number of processes, may have the same folder open.
type Sweep struct {
	*plan
	dir, id  string
	manifest manifest
}

// IsFolder reports whether a folder holds a sweep.
func IsFolder(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, manifestFile))
	return err == nil
}

// Prepare checks every run, and stores the experiment, the model and its data files in a new or
// empty folder. If the folder holds the same sweep, what is done there is kept. If it holds
// another, the error is ErrChanged. To overwrite is to start afresh in either case.
func Prepare(ctx context.Context, e *Experiment, model *engine.Project, dir string, overwrite bool) (*Sweep, error) {
	if err := e.Check(ctx, model); err != nil {
		return nil, err
	}
	packed, err := pack(e, model)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	err = locked(ctx, dir, func() error {
		if err := makeWay(dir, packed.manifest, overwrite); err != nil {
			return err
		}
		return packed.store(dir, overwrite)
	})
	if err != nil {
		return nil, err
	}
	return Open(dir)
}

// locked waits for other processes to leave the parts of the folder that runs share.
func locked(ctx context.Context, dir string, work func() error) error {
	for {
		lock, err := files.TryLock(filepath.Join(dir, lockFile))
		if err == nil {
			defer lock.Release()
			return work()
		} else if !errors.Is(err, files.ErrLocked) {
			return fmt.Errorf("%s: %w", dir, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func makeWay(dir string, wanted manifest, overwrite bool) error {
	if !IsFolder(dir) {
		entries, err := os.ReadDir(dir)
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
			return param.Problem{File: dir, Message: "the folder is not empty and holds no sweep; name a new one"}
		}
		return err
	}
	held, err := readManifest(dir)
	if err != nil {
		return err
	}
	if overwrite {
		return removeResults(dir, held, wanted)
	}
	if change := held.change(wanted); change != "" {
		return fmt.Errorf("%s holds a sweep, and %s since it began; %w", dir, change, ErrChanged)
	}
	return nil
}

// change words how another sweep differs, or is empty if it does not.
func (m manifest) change(to manifest) string {
	if !engine.GivesSameResults(m.Version) {
		return fmt.Sprintf("Alma has changed from %s to %s", m.Version, engine.Version)
	}
	// A data file is told first, because its hash is part of the paths in the other two.
	for _, file := range slices.Backward(to.Files) {
		switch {
		case slices.Contains(m.Files, file):
		case file.Name == experimentFile:
			return "the experiment has changed"
		case file.Name == projectFile:
			return "the model has changed"
		default:
			return fmt.Sprintf("the data file %s has changed", filepath.Base(file.Name))
		}
	}
	return ""
}

// removeResults removes what the held sweep wrote, but for data files that are still wanted.
func removeResults(dir string, held, wanted manifest) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	names := []string{runsFolder, searchFile, fittedFile, reportFile}
	for _, table := range tableNames {
		names = append(names, table+".csv", table+".parquet")
	}
	for _, file := range held.Files {
		if strings.HasPrefix(filepath.ToSlash(filepath.Clean(file.Name)), dataFolder+"/") && !slices.Contains(wanted.Files, file) {
			names = append(names, file.Name)
		}
	}
	figures, _ := os.ReadDir(filepath.Join(dir, figuresFolder)) // there may be none
	for _, entry := range figures {
		if figureFile.MatchString(entry.Name()) {
			names = append(names, filepath.Join(figuresFolder, entry.Name()))
		}
	}
	for _, name := range names {
		err = errors.Join(err, root.RemoveAll(name))
	}
	return err
}

func readManifest(dir string) (m manifest, err error) {
	path := filepath.Join(dir, manifestFile)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s holds no sweep, since it has no %s; name the folder that a sweep wrote to", dir, manifestFile)
	}
	text, _, err := files.ReadText(path)
	if err != nil {
		return m, err
	}
	var stated struct{ Format int }
	if toml.Unmarshal(text, &stated) == nil && stated.Format > folderFormat {
		return m, fmt.Errorf("%s has format %d and this Alma reads up to %d; use a newer Alma", path, stated.Format, folderFormat)
	}
	if toml.Unmarshal(text, &m) != nil || m.Format < 1 || len(m.Files) < 2 || m.Files[0].Name != experimentFile || m.Files[1].Name != projectFile {
		return m, fmt.Errorf("%s is damaged; run the experiment into a new folder", path)
	}
	return m, nil
}

// Open opens a folder that Prepare made, wherever it has been moved to. It writes nothing.
func Open(dir string) (*Sweep, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	s := &Sweep{dir: dir, manifest: m, id: files.Hash(fmt.Append(nil, m.Version, m.Files))}
	if err := s.verify(m.Files[:2]); err != nil {
		return nil, err
	}
	e, err := Read(filepath.Join(dir, experimentFile))
	if err != nil {
		return nil, err
	}
	model, err := project.Open(e.path(projectFile))
	if err != nil {
		return nil, err
	}
	s.plan, err = newPlan(e, model)
	return s, err
}

func (s *Sweep) verify(stored []engine.Input) error {
	for _, file := range stored {
		path := filepath.Join(s.dir, file.Name)
		if hash, err := files.HashFile(path); err != nil {
			return fmt.Errorf("%w; copy the whole folder, or run its experiment into it again", err)
		} else if hash != file.SHA256 {
			return fmt.Errorf("%s has changed since the sweep began; put it back as it was, or %w", path, ErrChanged)
		}
	}
	return nil
}

// Dir returns the folder.
func (s *Sweep) Dir() string { return s.dir }

// Definition returns copies of the experiment and the model, as the folder holds them.
func (s *Sweep) Definition() (*Experiment, *engine.Project) { return s.Clone(), s.base.Clone() }

// Runs returns the number of runs, which count from 1.
func (s *Sweep) Runs() int { return s.runs() }

// Missing lists the runs that are neither done nor failed.
func (s *Sweep) Missing() (runs []int) {
	for run := 1; run <= s.runs(); run++ {
		if s.load(run) == nil {
			runs = append(runs, run)
		}
	}
	return runs
}

// Project returns the project of a run, with its seed. It lacks any spin-up.
func (s *Sweep) Project(run int) (*engine.Project, error) {
	if err := s.checkNumbers(run); err != nil {
		return nil, err
	}
	s.readSearch()
	v, replicate := s.place(run)
	return s.project(s.variants[v].settings, replicate)
}

func (s *Sweep) checkNumbers(runs ...int) error {
	for _, run := range runs {
		if run < 1 || run > s.runs() {
			return fmt.Errorf("there is no run %d; the runs count from 1 to %d", run, s.runs())
		}
	}
	return nil
}
