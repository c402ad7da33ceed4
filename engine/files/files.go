// Package files reads and writes whole files, with errors that name the file.
package files

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"alma/engine"
	"alma/engine/param"
)

// MaxSize is the largest text file that is read, in bytes.
const MaxSize = 128 << 20

// ReadText returns a file without its byte-order mark, as UTF-8 if that mark said UTF-16.
func ReadText(path string) ([]byte, engine.Input, error) {
	stored, err := read(path)
	if err != nil {
		return nil, engine.Input{}, param.Problem{File: path, Message: cause(err).Error()}
	}
	sum := sha256.Sum256(stored)
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), stored)
	return text, engine.Input{Name: filepath.Base(path), SHA256: hex.EncodeToString(sum[:])}, err
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	stored, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if len(stored) > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MB", MaxSize>>20)
	}
	return stored, err
}

// Replace writes a file so that a failure leaves the earlier one whole.
func Replace(path string, data []byte) error {
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	if err := maybe.WriteFile(target, data, 0o666); err != nil {
		return fmt.Errorf("%s was not written: %w", path, cause(err))
	}
	return nil
}

// Copy copies a file of any size to a new one, and makes its folder.
func Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err = errors.Join(err, target.Sync(), target.Close()); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

// cause drops the operation and path from an error, since the caller names the file.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
