package engine

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"alma/engine/state"
)

// A snapshot is this line with its version, the state, and the state's 16-byte digest.
const (
	snapshotHeader  = "alma snapshot %d\n"
	snapshotVersion = 1
	digestBytes     = 16
)

type keptPart struct {
	name string
	part state.Part
}

// keep holds the parts by name, so that the digest does not depend on the order of setup.
func (sim *Simulation) keep(name string, part state.Part) {
	i, _ := slices.BinarySearchFunc(sim.kept, name, func(k keptPart, name string) int { return strings.Compare(k.name, name) })
	sim.kept = slices.Insert(sim.kept, i, keptPart{name, part})
}

func (sim *Simulation) walk(c *state.Codec) error {
	for _, k := range sim.kept {
		c.Label(k.name)
		k.part.Walk(c)
	}
	return c.Close()
}

func (sim *Simulation) write(w io.Writer) ([digestBytes]byte, error) {
	hash := xxh3.New()
	err := sim.walk(state.Writer(io.MultiWriter(hash, w)))
	return hash.Sum128().Bytes(), err
}

// Digest returns a hash of the whole state.
func (sim *Simulation) Digest() string {
	digest, _ := sim.write(io.Discard)
	return hex.EncodeToString(digest[:])
}

// Snapshot writes the state.
func (sim *Simulation) Snapshot(w io.Writer) error {
	if sim.failure != nil {
		return fmt.Errorf("the run stopped in mid-step: %w", sim.failure)
	}
	if _, err := fmt.Fprintf(w, snapshotHeader, snapshotVersion); err != nil {
		return err
	}
	digest, err := sim.write(w)
	if err == nil {
		_, err = w.Write(digest[:])
	}
	return err
}

// Restore replaces the state with a snapshot of the same model, whose parameters may differ.
func (sim *Simulation) Restore(snapshot []byte) error {
	header, body, _ := bytes.Cut(snapshot, []byte("\n"))
	var version int
	if _, err := fmt.Sscanf(string(header)+"\n", snapshotHeader, &version); err != nil || len(body) < digestBytes {
		return errors.New("this is not a snapshot")
	}
	if version != snapshotVersion {
		return fmt.Errorf("the snapshot has format %d and this Alma reads format %d; use a newer Alma", version, snapshotVersion)
	}
	stored, digest := body[:len(body)-digestBytes], body[len(body)-digestBytes:]
	if xxh3.Hash128(stored).Bytes() != [digestBytes]byte(digest) {
		return errors.New("the snapshot is damaged or cut short")
	}
	sim.failure = nil
	if err := sim.walk(state.Reader(stored)); err != nil {
		sim.failure = fmt.Errorf("the snapshot does not fit: %w", err)
	}
	return sim.failure
}
