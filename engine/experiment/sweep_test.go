package experiment

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/formula"
)

const twoOrders = crowd + `replicates = 3
scenario = [{ name = "fixed" }, { name = "shuffled", set = "behavior.theoretical1.order=shuffled" }]
`

func TestEachRunEqualsTheModelRunAlone(t *testing.T) {
	one, many := prepare(t, twoOrders), prepare(t, twoOrders)
	finish(t, one, 1)
	finish(t, many, 7)
	sameTables(t, many, one)
	if got := content(t, one, "runs.csv"); !strings.HasPrefix(got, "run,scenario,replicate,seed,status,digest,behavior.theoretical1.order\n1,fixed,1,1,done,") {
		t.Errorf("runs.csv is\n%s", got)
	}
	for _, r := range rowsOf(t, one, "runs.csv") {
		p := enginetest.Open(t, "example:theoretical1-fixed", "behavior.theoretical1.animals=40", "run.length=20 days",
			"run.seed="+r["seed"], "behavior.theoretical1.order="+r["behavior.theoretical1.order"])
		if want := enginetest.Run(t, p, 1).Digest(); r["digest"] != want {
			t.Errorf("%v, want the digest %s", r, want)
		}
	}
}

func TestManyMayRunPartsOfOneFolder(t *testing.T) {
	whole, shared := prepare(t, "spin_up = '5 days'\n"+twoOrders), prepare(t, "spin_up = '5 days'\n"+twoOrders)
	finish(t, whole, 1)
	var group sync.WaitGroup
	for _, runs := range [][]int{{6, 5, 4}, {4, 2}, {2, 1, 6}} {
		group.Go(func() {
			s, err := Open(shared.dir)
			if err == nil {
				err = s.Run(t.Context(), runs, Options{Threads: 2})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if missing := shared.Missing(); !slices.Equal(missing, []int{3}) {
		t.Errorf("%v are missing", missing)
	}
	finish(t, shared, 1)
	sameTables(t, shared, whole)
	enginetest.Mentions(t, shared.Run(t.Context(), []int{7}, Options{}), "no run 7")
}

func TestOnlyWhatIsMissingOrDamagedIsRunAgain(t *testing.T) {
	whole, s := prepare(t, twoOrders), prepare(t, twoOrders)
	finish(t, whole, 1)
	finish(t, s, 1)
	path := func(run int) string { return s.runPath(run) + recordExtension }
	kept, err := os.Stat(path(1))
	enginetest.Must(t, errors.Join(err, os.Truncate(path(2), 100), os.Truncate(path(3), 0), os.Rename(path(4), path(5))))
	if missing := s.Missing(); !slices.Equal(missing, []int{2, 3, 4, 5}) {
		t.Errorf("%v are missing", missing)
	}
	if r, _ := s.Analyse(t.Context()); r.Count() != "2 of 6 runs done, 4 missing" {
		t.Error(r.Count())
	}
	finish(t, s, 2)
	sameTables(t, s, whole)
	if now, _ := os.Stat(path(1)); !os.SameFile(kept, now) {
		t.Error("a run that was done was made again")
	}
}

// untilCheckpoint is a context that ends once a file exists.
type untilCheckpoint struct {
	context.Context
	path string
}

func (c untilCheckpoint) Err() error {
	if _, err := os.Stat(c.path); err == nil {
		return context.Canceled
	}
	return nil
}

func TestARunGoesOnFromItsCheckpoint(t *testing.T) {
	whole, s := prepare(t, twoOrders), prepare(t, twoOrders)
	finish(t, whole, 1)
	checkpoint, job := s.runPath(2)+checkpointExtension, &shift{job: 2, crew: newCrew(Options{Threads: 1})}
	job.crew.divide(1)
	enginetest.Must(t, makeFolder(filepath.Dir(checkpoint)))
	if err := s.makeRun(untilCheckpoint{t.Context(), checkpoint}, job, nil, -time.Second); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	// A mark in the checkpoint shows whether it is used.
	held, snapshot := s.decode(2, checkpointExtension)
	sim, err := engine.Build(s.base, engine.Options{Threads: 1})
	enginetest.Must(t, errors.Join(err, sim.Restore(snapshot)))
	held.Traces[0].Values[0] = -1
	var marked bytes.Buffer
	enginetest.Must(t, errors.Join(s.encode(&marked, 2, held, sim), os.WriteFile(checkpoint, marked.Bytes(), 0o666)))
	finish(t, s, 1)
	want := strings.Replace(content(t, whole, "series.csv"), "2,fixed,2,0,0,theoretical1,adult,count,40", "2,fixed,2,0,0,theoretical1,adult,count,-1", 1)
	if content(t, s, "series.csv") != want || content(t, s, "runs.csv") != content(t, whole, "runs.csv") {
		t.Error("the tables are not those of an unbroken run, with the mark")
	}
	if _, err := os.Stat(checkpoint); err == nil {
		t.Error("the checkpoint outlasts its run")
	}
}

func TestASweepReportsProgressAndCanBeCancelled(t *testing.T) {
	s := prepare(t, crowd+"replicates = 4\nlength = '100000 years'\nresults.every = '1 year'")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := s.Run(ctx, nil, Options{Threads: 2, Progress: func(p Progress) {
		if p.Stage == Running && p.Total == 4 && p.Share > 0 && p.Left > 0 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || len(s.Missing()) != 4 {
		t.Errorf("the error is %v, and %v are missing", err, s.Missing())
	}
}

func TestASweepGoesOnOnlyInAReleaseWithTheSameResults(t *testing.T) {
	patched := engine.Version[:strings.LastIndex(engine.Version, ".")] + ".99"
	for version, goesOn := range map[string]bool{patched: true, "0.1.0": false, "0.20.0": false} {
		s := prepare(t, twoOrders)
		write(t, s.dir, manifestFile, strings.Replace(content(t, s, manifestFile), engine.Version, version, 1))
		s, err := Open(s.dir)
		enginetest.Must(t, err)
		if err := s.Run(t.Context(), []int{1}, Options{Threads: 1}); (err == nil) != goesOn || !goesOn && !errors.Is(err, ErrChanged) {
			t.Errorf("a sweep of %s gave %v", version, err)
		}
	}
}

func TestAChangedSweepIsRefused(t *testing.T) {
	dir, text := mapped(t)
	s, err := prepareIn(t, dir, text)
	enginetest.Must(t, err)
	finish(t, s, 1)
	refused := func(text, phrase string) {
		t.Helper()
		_, err := prepareIn(t, dir, text)
		if enginetest.Mentions(t, err, phrase); !errors.Is(err, ErrChanged) || len(s.Missing()) > 0 {
			t.Errorf("after %v, %v are missing", err, s.Missing())
		}
	}
	refused("seed = 2\n"+strings.Replace(text, "width=20", "width=30", 1), "the model has changed")
	refused(strings.Replace(text, "replicates = 1", "replicates = 2", 1), "the experiment has changed")
	_, err = prepareIn(t, dir, "# a comment\n"+text)
	enginetest.Must(t, err)
	write(t, dir, "two.csv", "x,y,species,dbh\n1,1,Beech,20\n")
	refused(text, "the data file two.csv has changed")

	e, model := load(t, dir, text)
	enginetest.Must(t, makeFolder(filepath.Join(s.dir, figuresFolder)))
	mine := write(t, filepath.Join(s.dir, figuresFolder), "mine.png", "")
	s, err = Prepare(t.Context(), e, model, s.dir, true)
	enginetest.Must(t, err)
	if left, _ := filepath.Glob(filepath.Join(s.dir, "*.csv")); len(left) > 0 || len(s.Missing()) != 2 {
		t.Errorf("overwriting left %v", left)
	}
	_, err = os.Stat(mine)
	enginetest.Must(t, err)
	_, err = Prepare(t.Context(), e, model, dir, true)
	enginetest.Mentions(t, err, "holds no sweep")
	write(t, s.dir, manifestFile, "format = 2")
	_, err = Prepare(t.Context(), e, model, s.dir, true)
	enginetest.Mentions(t, err, "newer Alma")
}

func TestDataAreNotStoredThroughALink(t *testing.T) {
	dir, text := mapped(t)
	s, err := prepareIn(t, dir, text)
	enginetest.Must(t, err)
	e, model := load(t, dir, text)
	outside, inner := t.TempDir(), filepath.Dir(filepath.Join(s.dir, s.manifest.Files[2].Name))
	for _, link := range []string{inner, filepath.Dir(inner)} {
		enginetest.Must(t, errors.Join(os.RemoveAll(link), os.Symlink(outside, link)))
		_, err = Prepare(t.Context(), e, model, s.dir, false)
		enginetest.Mentions(t, err, link+" is not a folder")
		enginetest.HasFiles(t, outside, nil)
	}
}

func TestAFolderRepeatsItselfAnywhere(t *testing.T) {
	dir, text := mapped(t)
	s, err := prepareIn(t, dir, text)
	enginetest.Must(t, err)
	finish(t, s, 1)
	moved := filepath.Join(t.TempDir(), "copy")
	enginetest.Must(t, errors.Join(os.Rename(s.dir, moved), os.RemoveAll(dir)))
	s, err = Open(moved)
	enginetest.Must(t, err)
	e, err := Read(filepath.Join(moved, experimentFile))
	enginetest.Must(t, err)
	model, err := e.OpenModel()
	enginetest.Must(t, err)
	if same, err := Prepare(t.Context(), e, model, moved, false); err != nil || len(same.Missing()) > 0 {
		t.Errorf("its own experiment is not taken for the same: %v", err)
	}
	again, err := Prepare(t.Context(), e, model, t.TempDir(), false)
	enginetest.Must(t, err)
	finish(t, again, 2)
	sameTables(t, again, s)
	if runs := rowsOf(t, s, "runs.csv"); runs[0]["digest"] == runs[1]["digest"] || runs[1]["scenario"] != "trees.map_file = two.csv" {
		t.Errorf("the runs are %v", runs)
	}
	write(t, moved, s.manifest.Files[2].Name, "")
	enginetest.Must(t, os.RemoveAll(filepath.Join(moved, runsFolder)))
	enginetest.Mentions(t, s.Run(t.Context(), nil, Options{}), "one.csv has changed")
}

func TestRunsGoOnFromOneSpinUp(t *testing.T) {
	s := prepare(t, "spin_up = '12 days'\nresults.run_folders = true\n"+twoOrders)
	finish(t, s, 2)
	unbroken := enginetest.Run(t, s.base, 1).Digest()
	if runs := rowsOf(t, s, "runs.csv"); runs[0]["digest"] != unbroken || runs[1]["digest"] == unbroken {
		t.Errorf("only the first of %v should end as the unbroken run, at %s", runs, unbroken)
	}
	sizes := rowsOf(t, s, "summary.csv", "metric=size_mean", "scenario=shuffled")
	if first := sizes[0]; first["time"] != "12" || first["sd"] != "0" || sizes[1]["sd"] == "0" {
		t.Errorf("the replicates begin with %v", sizes[:2])
	}
	if got := content(t, s, "runs/000006/populations.csv"); !strings.Contains(got, "\n20,20,") {
		t.Errorf("a run's own table is\n%s", got)
	}
}

func TestAFailedRunIsRecordedAndTheOthersGoOn(t *testing.T) {
	model := enginetest.Open(t, "example:forest", "site.width=20", "site.height=20", "run.length=5 years")
	model.AddBehavior(formula.MortalityKind, "own")
	model.MoveBehavior(len(model.Behaviors)-1, 4)
	e := New("")
	e.Replicates, e.Set = 2, Settings{"behavior.own.formula=0"}
	e.Scenarios = []Scenario{{Name: "first"}, {"bad", Settings{"behavior.own.formula=log(-height)"}}, {Name: "last"}}
	s, err := Prepare(t.Context(), e, model, t.TempDir(), false)
	enginetest.Must(t, err)
	r := finish(t, s, 2)
	if r.Count() != "4 of 6 runs done, 2 failed" || len(s.Missing()) > 0 || !strings.Contains(r.Failures[0], "run 3 (bad, seed 1) failed: step 1") {
		t.Errorf("the report is\n%v", r)
	}
	if len(rowsOf(t, s, "runs.csv", "status=failed", "scenario=bad", "digest=")) != 2 || len(rowsOf(t, s, "failures.csv")) != 2 ||
		len(rowsOf(t, s, "summary.csv", "scenario=bad")) > 0 {
		t.Errorf("runs.csv is\n%s", content(t, s, "runs.csv"))
	}
}

func BenchmarkShortRun(b *testing.B) {
	s := prepare(b, herd+"replicates = "+strconv.Itoa(b.N))
	b.ResetTimer()
	finish(b, s, 1)
}
