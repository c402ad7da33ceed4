package runner_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"alma/assets"
	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/enginetest"
	"alma/engine/files"
	"alma/engine/formats/almass/almasstest"
	"alma/engine/project"
	"alma/engine/report"
	"alma/engine/runner"
)

// stand is a small forest that reads a data file, which it writes to a folder.
func stand(t *testing.T, dir string) *engine.Project {
	t.Helper()
	trees := filepath.Join(dir, "trees of 2001.csv")
	write(t, trees, "x,y,species,dbh\n5,5,Red oak,40\n15,12,Red oak,25\n")
	p := enginetest.Open(t, "example:forest", "site.width=24", "site.height=24", "run.length=30 years", "trees.map_file="+trees)
	report.EnsureIndividuals(p)
	return p
}

func write(t *testing.T, path, text string) {
	t.Helper()
	enginetest.Must(t, os.WriteFile(path, []byte(text), 0o666))
}

// whole runs a project without a break into a new folder, and returns its digest and files.
func whole(t *testing.T, p *engine.Project, o runner.Options) (string, map[string]string) {
	t.Helper()
	o.Dir, o.Threads = filepath.Join(t.TempDir(), "results"), 1
	digest, err := runner.Run(t.Context(), p, o)
	enginetest.Must(t, err)
	return digest, enginetest.Files(t, o.Dir)
}

// interrupt runs or resumes a project up to a step, and stops there as Ctrl-C does.
func interrupt(t *testing.T, p *engine.Project, o runner.Options, step int64) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Resume, o.Look = true, func(sim *engine.Simulation) error {
		if sim.StepsDone() == step {
			cancel()
		}
		return nil
	}
	if _, err := runner.Run(ctx, p, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the run ended with %v", err)
	}
}

// fail runs or resumes a project up to a step, and ends there without a checkpoint.
func fail(t *testing.T, p *engine.Project, o runner.Options, step int64) {
	t.Helper()
	fault := errors.New("a fault")
	o.Resume, o.CheckpointEvery, o.Look = true, time.Hour, func(sim *engine.Simulation) error {
		if sim.StepsDone() == step {
			return fault
		}
		return nil
	}
	if _, err := runner.Run(t.Context(), p, o); !errors.Is(err, fault) {
		t.Fatalf("the run ended with %v", err)
	}
}

func resumesTo(t *testing.T, o runner.Options, digest string, want map[string]string) {
	t.Helper()
	got, err := runner.Resume(t.Context(), o)
	if enginetest.Must(t, err); got != digest {
		t.Errorf("the digest is %s, want %s", got, digest)
	}
	enginetest.HasFiles(t, o.Dir, want)
}

// addEveryOutput adds each kind of output that the project has use for.
func addEveryOutput(p *engine.Project) {
	for _, kind := range catalog.Behaviors {
		if with := p.Clone(); kind.Family == engine.Output {
			report.Ensure(with, kind)
			if len(with.UsedSections()) == len(p.UsedSections()) && engine.Check(with) == nil {
				*p = *with
			}
		}
	}
}

func TestLongEveryExampleResumesToTheSameFiles(t *testing.T) {
	for _, name := range assets.Examples {
		t.Run(name, func(t *testing.T) {
			p := enginetest.Shorten(t, enginetest.Open(t, "example:"+name), 6)
			addEveryOutput(p)
			digest, want := whole(t, p, runner.Options{})
			dir := filepath.Join(t.TempDir(), "results")
			interrupt(t, p, runner.Options{Dir: dir, Threads: 2}, 2)
			fail(t, p, runner.Options{Dir: dir, Threads: 3}, 5)
			resumesTo(t, runner.Options{Dir: dir, Threads: 1}, digest, want)
		})
	}
}

func TestARunWithoutACheckpointResumesFromItsStartInAMovedFolder(t *testing.T) {
	p := stand(t, t.TempDir())
	digest, want := whole(t, p, runner.Options{})
	dir, moved := filepath.Join(t.TempDir(), "results"), filepath.Join(t.TempDir(), "deeper", "down")
	fail(t, p, runner.Options{Dir: dir}, 3)
	if record, err := report.ReadRecord(dir); err != nil || record.Status != report.Failed || record.Digest != "" {
		t.Errorf("the record is %+v: %v", record, err)
	}
	enginetest.Must(t, errors.Join(os.Mkdir(filepath.Dir(moved), 0o777), os.Rename(dir, moved)))
	resumesTo(t, runner.Options{Dir: moved}, digest, want)
	resumesTo(t, runner.Options{Dir: moved}, digest, want) // and again once it is done
}

func TestARunFromASpinUpResumesOnlyWithIt(t *testing.T) {
	p := stand(t, t.TempDir())
	addEveryOutput(p)
	var snapshot bytes.Buffer
	enginetest.Must(t, enginetest.Run(t, enginetest.Shorten(t, p.Clone(), 2), 1).Snapshot(&snapshot))
	o := runner.Options{Dir: filepath.Join(t.TempDir(), "results"), From: snapshot.Bytes()}
	digest, want := whole(t, p, o)
	if !strings.HasPrefix(want["summary.out"], "Location:") || !strings.Contains(want["run.toml"], "spun_up_to = 2") {
		t.Errorf("summary.out begins %.30q, and run.toml is\n%s", want["summary.out"], want["run.toml"])
	}
	fail(t, p, o, 4)
	_, err := runner.Resume(t.Context(), runner.Options{Dir: o.Dir})
	enginetest.Mentions(t, err, "its experiment")
	resumesTo(t, o, digest, want)
}

func TestResumeRefusesWhatItCannotTrustAndChangesNothing(t *testing.T) {
	data, dir, other := t.TempDir(), t.TempDir(), t.TempDir()
	p := stand(t, data)
	interrupt(t, p, runner.Options{Dir: dir}, 2)
	p.Run.Seed++
	interrupt(t, p, runner.Options{Dir: other}, 2)
	replace := func(old, with string) func(string) string {
		return func(text string) string { return strings.Replace(text, old, with, 1) }
	}
	half := func(text string) string { return text[:len(text)/2] }
	checkpoint, table := filepath.Join(dir, "checkpoint.alma"), filepath.Join(dir, "trees.csv")
	for _, c := range []struct {
		path   string
		change func(string) string
		phrase string
	}{
		{checkpoint, half, "damaged or cut short"},
		{checkpoint, func(string) string { return "" }, "damaged or cut short"},
		{checkpoint, replace(`"size":`, `"size":1`), "damaged or cut short"},
		{checkpoint, replace("clock", "cluck"), "damaged or cut short"},
		{checkpoint, replace("checkpoint 1", "checkpoint 2"), "format 2 and this Alma reads up to 1; use a newer Alma"},
		{checkpoint, func(string) string { return enginetest.Files(t, other)["checkpoint.alma"] }, "belongs to another run"},
		{table, half, "trees.csv was changed or cut short"},
		{table, replace("adult", "Adult"), "trees.csv was changed or cut short"},
		{filepath.Join(dir, "project.toml"), replace("width = 24", "width = 25"), "project.toml has changed"},
		{filepath.Join(dir, "run.toml"), replace("format = 1", "format = 2"), "use a newer Alma"},
		{filepath.Join(dir, "run.toml"), replace("status", "["), "run.toml is damaged"},
		{filepath.Join(data, "trees of 2001.csv"), replace("40", "41.5"), "data file trees of 2001.csv has changed"},
	} {
		intact := enginetest.Files(t, filepath.Dir(c.path))[filepath.Base(c.path)]
		write(t, c.path, c.change(intact))
		before := enginetest.Files(t, dir)
		_, err := runner.Resume(t.Context(), runner.Options{Dir: dir})
		if enginetest.Mentions(t, err, c.phrase); errors.As(err, new(runner.Stopped)) {
			t.Errorf("%v came after the run began", err)
		}
		enginetest.HasFiles(t, dir, before)
		write(t, c.path, intact)
	}
	_, err := runner.Resume(t.Context(), runner.Options{Dir: dir})
	enginetest.Must(t, err)
}

func TestTwoRunsCannotWriteToOneFolder(t *testing.T) {
	p, dir := stand(t, t.TempDir()), filepath.Join(t.TempDir(), "results")
	_, want := whole(t, p, runner.Options{})
	var refusals []error
	_, err := runner.Run(t.Context(), p, runner.Options{Dir: dir, Look: func(sim *engine.Simulation) error {
		if sim.StepsDone() == 3 {
			_, overwriting := runner.Run(t.Context(), p, runner.Options{Dir: dir, Overwrite: true})
			_, resuming := runner.Resume(t.Context(), runner.Options{Dir: dir})
			refusals = append(refusals, overwriting, resuming)
		}
		return nil
	}})
	enginetest.Must(t, err)
	if !slices.EqualFunc(refusals, []error{files.ErrLocked, files.ErrLocked}, errors.Is) {
		t.Errorf("the others ended with %v", refusals)
	}
	enginetest.HasFiles(t, dir, want)
}

func TestOverwritingAKilledRunLeavesNoneOfItsFiles(t *testing.T) {
	plain := stand(t, t.TempDir())
	p, dir, killed := plain.Clone(), t.TempDir(), filepath.Join(t.TempDir(), "results")
	addEveryOutput(p)
	_, err := runner.Run(t.Context(), p, runner.Options{Dir: dir, CheckpointEvery: time.Nanosecond, Look: func(sim *engine.Simulation) error {
		if sim.StepsDone() == 2 {
			return os.CopyFS(killed, os.DirFS(dir))
		}
		return nil
	}})
	enginetest.Must(t, err)
	_, err = runner.Run(t.Context(), plain, runner.Options{Dir: killed, Overwrite: true})
	enginetest.Must(t, err)
	_, want := whole(t, plain, runner.Options{})
	enginetest.HasFiles(t, killed, want)
}

func TestLinksInAFolderLeadNoWriteOutOfIt(t *testing.T) {
	p, outside := stand(t, t.TempDir()), t.TempDir()
	for _, name := range []string{"run.toml", "project.toml", "checkpoint.alma", "trees.csv", ".outputs", ".lock"} {
		for _, o := range []runner.Options{{Resume: true}, {Overwrite: true}} {
			o.Dir, o.CheckpointEvery = t.TempDir(), time.Nanosecond
			interrupt(t, p, runner.Options{Dir: o.Dir}, 5)
			link, target := filepath.Join(o.Dir, name), filepath.Join(outside, name)
			_ = os.Rename(link, target) // the lock is not there, so its link dangles
			enginetest.Must(t, os.Symlink(target, link))
			before := enginetest.Files(t, outside)
			if _, err := runner.Run(t.Context(), p, o); err != nil {
				enginetest.Mentions(t, err, name, "symbolic link")
			}
			enginetest.HasFiles(t, outside, before)
		}
	}
}

func TestAStoredCheckpointStillResumes(t *testing.T) {
	dir := t.TempDir()
	enginetest.Must(t, os.CopyFS(dir, os.DirFS("testdata/format-1")))
	var first int64 = -1
	digest, err := runner.Resume(t.Context(), runner.Options{Dir: dir, Look: func(sim *engine.Simulation) error {
		if first < 0 {
			first = sim.StepsDone()
		}
		return nil
	}})
	enginetest.Must(t, err)
	fresh, want := whole(t, enginetest.Open(t, filepath.Join(dir, "project.toml")), runner.Options{})
	if got := enginetest.Files(t, dir)["grids.csv"]; first != 3 || digest != fresh || got != want["grids.csv"] {
		t.Errorf("it went on from step %d to %s, want 3 and %s, and wrote\n%s", first, digest, fresh, got)
	}
}

func TestARasterIsKnownByEitherOfItsHashes(t *testing.T) {
	data := almasstest.Run(nil).Write(t)
	p, err := project.OpenWithSpecies(data, "skylark")
	enginetest.Must(t, err)
	enginetest.Must(t, p.Set("run.length=3 days"))
	digest, _ := whole(t, p, runner.Options{})
	rasters, _ := filepath.Glob(filepath.Join(data, "*.lsb"))
	raster := enginetest.Files(t, data)[filepath.Base(rasters[0])]
	for _, asIn020 := range []bool{false, true} {
		o := runner.Options{Dir: t.TempDir()}
		fail(t, p, o, 1)
		if record := enginetest.Files(t, o.Dir)["run.toml"]; !strings.Contains(record, "xxh128") {
			t.Fatalf("the record has no hash of the raster:\n%s", record)
		} else if asIn020 {
			write(t, filepath.Join(o.Dir, "run.toml"), regexp.MustCompile(`xxh128 = .*`).ReplaceAllString(record, `sha256 = "`+files.Hash([]byte(raster))+`"`))
		}
		// The last cell takes the polygon of the first.
		write(t, rasters[0], raster[:len(raster)-4]+raster[20:24])
		_, err := runner.Resume(t.Context(), o)
		enginetest.Mentions(t, err, filepath.Base(rasters[0])+" has changed")
		write(t, rasters[0], raster)
		if got, err := runner.Resume(t.Context(), o); err != nil || got != digest {
			t.Errorf("it resumed to %s, want %s (%v)", got, digest, err)
		}
	}
}
