package engine_test

import (
	"bytes"
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
)

func snapshotOf(t *testing.T, sim *engine.Simulation) []byte {
	var snapshot bytes.Buffer
	enginetest.Must(t, sim.Snapshot(&snapshot))
	return snapshot.Bytes()
}

func TestUnfitSnapshotsAreRefused(t *testing.T) {
	sim := enginetest.Start(t, enginetest.Open(t, "example:theoretical1-fixed"), 1)
	digest, snapshot := sim.Digest(), snapshotOf(t, sim)
	flipped := slices.Clone(snapshot)
	flipped[len(flipped)/2] ^= 1

	enginetest.Mentions(t, sim.Restore(nil), "not a snapshot")
	enginetest.Mentions(t, sim.Restore(flipped), "damaged")
	enginetest.Mentions(t, sim.Restore(snapshot[:len(snapshot)/2]), "cut short")
	enginetest.Mentions(t, sim.Restore(bytes.Replace(snapshot, []byte("snapshot 1"), []byte("snapshot 2"), 1)), "format 2", "newer Alma")
	if sim.Digest() != digest {
		t.Error("a refused snapshot changed the state")
	}
	enginetest.Mentions(t, enginetest.Start(t, enginetest.Open(t, "example:forest"), 1).Restore(snapshot), "does not fit")
}
