// Package files reads and writes whole files, with errors that name the file.
package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"alma/engine"
	"alma/engine/memory"
	"alma/engine/param"
)

// MaxSize is the largest text file that is read, in bytes.
const MaxSize = 128 << 20

// ReadText returns a file without its byte-order mark, as UTF-8 if that mark said UTF-16.
func ReadText(path string) ([]byte, engine.Input, error) {
	stored, err := read(path)
	if err != nil {
		return nil, engine.Input{}, ProblemIn(path, err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), stored)
	return text, engine.Input{Name: filepath.Base(path), SHA256: Hash(stored)}, err
}

func read(path string) ([]byte, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MB; split or thin it", MaxSize>>20)
	}
	// Its readers make a copy, or two.
	if err := memory.Require(3 * info.Size()); err != nil {
		return nil, err
	}
	stored := make([]byte, info.Size())
	if _, err = io.ReadFull(f, stored); err != nil {
		return nil, err
	}
	return stored, checkText(stored)
}

// StreamText is ReadText for a file that is too large to hold.
func StreamText(file *io.SectionReader) (io.Reader, error) {
	start := make([]byte, 4)
	n, _ := file.ReadAt(start, 0) // the stream reports what is wrong
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop)), checkText(start[:n])
}

func checkText(start []byte) error {
	if bytes.IndexByte(start[:min(len(start), 2)], 0) >= 0 {
		return errors.New("the file is damaged, or is UTF-16 without a byte-order mark; save it as UTF-8")
	}
	return CheckUnpacked(start)
}

// CheckUnpacked refuses a file that begins as gzip, zip and the workbooks of spreadsheets do.
func CheckUnpacked(start []byte) error {
	for _, mark := range []string{"\x1f\x8b", "PK\x03\x04", "\xd0\xcf\x11\xe0"} {
		if bytes.HasPrefix(start, []byte(mark)) {
			return errors.New("the file is compressed; unpack it first, or save a workbook as CSV")
		}
	}
	return nil
}

// Open is os.Open for a path that a project names. It refuses what CheckOrdinary does.
func Open(path string) (*os.File, error) {
	if err := CheckOrdinary(path); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// CheckOrdinary refuses a folder, and a pipe or device, on which a reader could wait for ever.
func CheckOrdinary(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil:
		return checkMode(path, info.Mode())
	case strings.ContainsAny(path, "\b\t\n\f\r\x1b"):
		return fmt.Errorf("there is no file %q, in whose name a backslash made a control character; %s", path, BackslashAdvice)
	}
	return err
}

// BackslashAdvice is for a path of Windows in a TOML file.
const BackslashAdvice = `write a path with / and not \, or put it in single quotes`

// CheckOwn refuses to write through a name that is anything but missing or an ordinary file. A link
// in a folder that came from someone else could lead anywhere.
func CheckOwn(path string) error {
	if info, err := os.Lstat(path); err == nil {
		return checkMode(path, info.Mode())
	}
	return nil
}

func checkMode(path string, mode fs.FileMode) error {
	what := "a pipe or a device"
	switch {
	case mode.IsDir():
		what = "a folder"
	case mode&fs.ModeSymlink != 0:
		what = "a symbolic link"
	case mode&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) == 0:
		return nil
	}
	return &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("this is %s, and an ordinary file is needed", what)}
}

// Hash returns the SHA-256 of some content, as an engine.Input holds it.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// HashFile is Hash for a file of any size.
func HashFile(path string) (string, error) {
	file, err := Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// ProblemIn places an error in a file.
func ProblemIn(path string, err error) error {
	return param.Problem{File: path, Message: cause(err).Error()}
}

// cause drops the operation and path from an error, since the caller names the file.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

// Resolved makes a path absolute and follows links as far as it exists, because ".." leads out of a
// link's target.
func Resolved(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolved(parent), filepath.Base(path))
	}
	return path
}
