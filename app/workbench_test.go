package app

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/project"
	"alma/engine/sched"
)

func (u user) openSmallForest() *engine.Project {
	u.Helper()
	p := enginetest.Open(u, "example:forest", "site.width=64", "site.height=64", "run.length=200 years")
	u.put("forest.toml", project.Marshal(p))
	u.open("forest.toml")
	u.read("Ready · ")
	return p
}

// expectEdits waits until the open project differs from another in just the given keys.
func (u user) expectEdits(from *engine.Project, keys ...string) {
	u.Helper()
	u.await("edits of "+strings.Join(keys, ", "), func() bool {
		var now *engine.Project
		onUI(func() { now = window.state() })
		return slices.EqualFunc(engine.Compare(from, now), keys, func(d engine.Difference, key string) bool { return d.Key == key })
	})
}

func TestEveryKindOfEditIsUndoneAndRedone(t *testing.T) {
	u := newUser(t)
	p := u.openSmallForest()
	u.click("Stochastic mortality")
	u.clickCell("Rate (1/year)", "Red oak")
	u.write("0.025\n")
	u.press("shift+Right")
	u.press("ctrl+d")
	rates := []string{"behavior.adult-mortality.rate.Red oak", "behavior.adult-mortality.rate.Sugar maple"}
	u.expectEdits(p, rates...)
	u.drag(u.locate("Senescence"), u.locate("GMF mortality").AddXY(0, -27))
	u.press("ctrl+k")
	all := slices.Concat([]string{"order", "behavior.senescence"}, rates)
	u.expectEdits(p, all...)

	for _, left := range [][]string{{"order", rates[0], rates[1]}, rates, rates[:1], nil} {
		u.press("ctrl+z")
		u.expectEdits(p, left...)
	}
	for range 4 {
		u.press("ctrl+y")
	}
	u.expectEdits(p, all...)
}

func TestAWrongOrderIsMendedFromTheProblems(t *testing.T) {
	u := newUser(t)
	p := u.openSmallForest()
	u.click("GLI light")
	u.press("alt+Down")
	u.click("1 problem")
	u.click("Move it")
	u.read("No problems")
	u.expectEdits(p)
}

func TestRewindingRepeatsTheRunAndABranchLeavesIt(t *testing.T) {
	u := newUser(t)
	p := u.openSmallForest()
	digest := u.runToTheEnd()
	if headless := enginetest.Run(t, p, 1).Digest(); digest != headless {
		t.Errorf("the digest is %s, and %s without the window", digest, headless)
	}
	u.seek(12)
	u.read("Paused · step 12")
	u.press("ctrl+r")
	if again := u.digest(); again != digest {
		t.Errorf("after a rewind the digest is %s, want %s", again, digest)
	}

	u.seek(20)
	u.click("Stochastic mortality")
	u.clickCell("Rate (1/year)", "Beech")
	u.write("0.2\n")
	u.click("Branch here")
	if branched := u.read("branched at step 20"); strings.HasPrefix(u.digest(), digest) {
		t.Errorf("the branch ended as the run did: %s", branched)
	}
}

// stubborn is a behavior whose step lasts until the run is given up, or else fails.
type stubborn struct{ Waits bool }

func (*stubborn) Setup(*engine.Setup) error { return nil }

func (b *stubborn) Run(t *engine.Tick) error {
	for b.Waits {
		if err := t.Pool.Each(1, 1, func(sched.Piece) error { time.Sleep(time.Millisecond); return nil }); err != nil {
			return err
		}
	}
	return errors.New("it always fails")
}

func TestALongOrFailingStepLosesNoEdits(t *testing.T) {
	u := newUser(t)
	p := engine.NewProject()
	p.AddBehavior(&engine.Kind{Name: "stubborn", Title: "Stubborn", New: engine.Make[stubborn]}, "stubborn").Params.(*stubborn).Waits = true
	onUI(func() { window.show(newDocument(p.Clone(), "stubborn")) })
	u.read("Ready · ")
	u.press("ctrl+r")
	u.click("Pause")
	u.read("Ready · ")
	u.press("ctrl+r")
	u.click("Stubborn")
	u.clickAt(u.locate("Waits").AddXY(44, 0))
	u.expectEdits(p, "behavior.stubborn.waits")
	u.click("Reset")
	u.read("Ready · ")

	u.press("ctrl+r")
	u.read("it always fails")
	u.click("Close")
	u.press("ctrl+q")
	u.click("Cancel")
	u.expectEdits(p, "behavior.stubborn.waits")
}

func TestEditsComeBackAfterACrash(t *testing.T) {
	u := newUser(t)
	p := u.openSmallForest()
	u.click("Senescence")
	u.press("ctrl+k")
	// A copy of the stored edits that nobody has locked is what a killed program leaves.
	var stored []byte
	u.await("the autosave", func() bool {
		paths, _ := filepath.Glob(filepath.Join(window.autosave.root, "*", rescueFile))
		for _, path := range paths {
			stored, _ = os.ReadFile(path)
		}
		return bytes.Contains(stored, []byte("off = true"))
	})
	onUI(window.offerRecovery)
	u.locate("Senescence (off)")
	u.press("ctrl+z")
	u.expectEdits(p)
	left := filepath.Join(window.autosave.root, "crashed")
	enginetest.Must(t, errors.Join(os.Mkdir(left, 0o700), os.WriteFile(filepath.Join(left, rescueFile), stored, 0o600)))

	onUI(window.offerRecovery)
	u.click("Recover")
	u.expectEdits(p, "behavior.senescence")
	u.press("ctrl+s")
	if path := strings.TrimPrefix(u.read("Saved "), "Saved "); !enginetest.Open(t, path).Behavior("senescence").Off {
		t.Errorf("%s lacks the recovered edit", path)
	}
}

func TestAUsersOwnMapRunsAndMovesWithTheProject(t *testing.T) {
	u := newUser(t)
	rows := strings.Repeat("1 1 1 1 1 1 1 2\n", 8)
	u.put("cover.asc", []byte("ncols 8\nnrows 8\nxllcorner 500000\nyllcorner 6200000\ncellsize 50\n"+rows))
	u.click("Skylarks on farmland")
	u.click("Pause")
	onUI(func() { window.folder = u.folder })
	u.click("Land cover")
	u.click("generated")
	u.click("GIS file")
	u.click("Choose…")
	u.click("cover.asc")
	u.click("Open")
	u.click("Classes")
	onUI(func() { fyne.CurrentApp().Clipboard().SetContent("Class\tHabitat\n1\tfield\n2\tMixed forest") })
	u.click("Class")
	u.press("ctrl+v")
	u.read("No problems")

	shared := t.TempDir()
	onUI(func() { window.folder = shared })
	u.press("ctrl+s")
	u.click("Save")
	u.click("Copy")
	u.read("Saved ")
	moved := filepath.Join(t.TempDir(), "moved")
	enginetest.Must(t, errors.Join(os.Rename(shared, moved), os.Remove(filepath.Join(u.folder, "cover.asc"))))
	if site := enginetest.Start(t, enginetest.Open(t, filepath.Join(moved, "skylark.toml")), 1).Project().Site; site.Width != 400 || site.Easting != 500000 {
		t.Errorf("the moved project has the site %+v", site)
	}
}
