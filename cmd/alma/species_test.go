package main

import (
	"errors"
	"path/filepath"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/formats/almass/almasstest"
)

func TestAFolderNeedsItsSpeciesAndImportsToTheSameDigest(t *testing.T) {
	dir, saved := almasstest.Run(nil, "SK_STARTNOS (int) = 5").Write(t), filepath.Join(t.TempDir(), "saved.toml")
	_, message := alma(t, exitBadInput, "check", dir)
	enginetest.Mentions(t, errors.New(message), "BatchALMaSS.ini:5", "--species skylark or --species theoretical1")
	alma(t, exitDone, "import", dir, "--species", "skylark", "--out", saved)
	want, _ := alma(t, exitDone, "run", dir, "--species", "skylark")
	if got, _ := alma(t, exitDone, "run", saved); got != want {
		t.Errorf("the import gives %s, and the folder %s", got, want)
	}
	_, message = alma(t, exitBadInput, "run", saved, "--species", "skylark")
	enginetest.Mentions(t, errors.New(message), "only for an ALMaSS run folder")
}
