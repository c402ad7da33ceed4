package almass

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"alma/engine"
	"alma/engine/files"
	"alma/engine/landscape/cover"
	"alma/engine/memory"
	"alma/engine/param"
	"alma/engine/sched"
)

const (
	cellSize = 4
	// A header is an identifier, the width and, unless the map is of the older, square layout, the height.
	identifierSize = 12
	squareHeader   = identifierSize + cellSize
	oblongHeader   = squareHeader + cellSize

	// maxRuns takes 1 GB, and is over twenty times those of a real map of 10 × 10 km.
	maxRuns = 1 << 27
)

// ReadMap reads an .lsb raster of the polygons. It holds only a few rows of cells at a time.
func ReadMap(path string, polygons *Polygons) (*cover.Map, error) {
	raster, input, err := readRaster(path, polygons)
	if err == nil {
		err = fillHoles(&raster)
	}
	var problems param.Problems
	if err != nil {
		problems.Add("", files.ProblemIn(path, err))
	}
	if problems.Add("", polygons.miscount); len(problems) > 0 {
		return nil, problems
	}
	fillUnmapped(&raster, polygons.Rows)
	slices.Reverse(raster.Rows)
	m := &cover.Map{Raster: raster, Polygons: keepMapped(&raster, polygons.Rows), Inputs: []engine.Input{input, polygons.Input}}
	m.Measure()
	return m, nil
}

// MapHeight returns the number of rows of an .lsb raster.
func MapHeight(path string) (int, error) {
	f, err := files.Open(path)
	if err != nil {
		return 0, files.ProblemIn(path, err)
	}
	defer func() { _ = f.Close() }()
	raster, _, err := readHeader(f)
	if err != nil {
		return 0, files.ProblemIn(path, err)
	}
	return raster.Height, nil
}

// readRaster returns rows from the north, of places in polygons.Rows or holes.
func readRaster(path string, polygons *Polygons) (raster cover.Raster, input engine.Input, err error) {
	f, err := files.Open(path)
	if err != nil {
		return raster, input, err
	}
	defer func() { _ = f.Close() }()
	raster, header, err := readHeader(f)
	if err != nil {
		return raster, input, err
	}
	hash := xxh3.New128()
	_, _ = hash.Write(header) // a hash takes everything
	err = readRows(io.NewSectionReader(f, int64(len(header)), math.MaxInt64), hash, &raster, polygons)
	return raster, engine.Input{Name: filepath.Base(path), XXH128: hex.EncodeToString(hash.Sum(nil)), Path: path}, err
}

// readHeader tells the layouts apart by the file's size, since the identifier does not.
func readHeader(f *os.File) (raster cover.Raster, header []byte, err error) {
	info, err := f.Stat()
	if err != nil {
		return raster, nil, err
	}
	start := make([]byte, oblongHeader+cellSize)
	if n, err := io.ReadFull(f, start); n < oblongHeader && !info.IsDir() {
		return raster, nil, fmt.Errorf("the file ends at byte %d, within its header; copy it again", n)
	} else if n == 0 {
		return raster, nil, err
	}
	if err := files.CheckUnpacked(start); err != nil {
		return raster, nil, err
	}
	width, height, next := int64(cell(start, 3)), int64(cell(start, 4)), int64(cell(start, 5))
	size, oblongSize, squareSize := info.Size(), oblongHeader+cellSize*width*height, squareHeader+cellSize*width*width
	header, wanted := start[:oblongHeader], oblongSize
	// In a damaged square map the would-be height is a polygon, which the next cell mostly repeats.
	if size == squareSize || size != oblongSize && (height < 1 || height > cover.MaxSide || height == next) {
		header, wanted, height = start[:squareHeader], squareSize, width
	}
	raster, err = cover.NewRaster(int(width), int(height))
	switch cells := (size - int64(len(header))) / cellSize; {
	case err != nil:
		err = fmt.Errorf("this is not an .lsb raster that can be read: by its header, %w", err)
	case size < wanted:
		err = fmt.Errorf("the raster is cut short at x %d, y %d from the top-left: it has %d bytes, and %d × %d cells need %d; copy it again",
			cells%width, cells/width, size, width, height, wanted)
	case size > wanted:
		err = fmt.Errorf("the raster has %d bytes, but its %d × %d cells end at byte %d; write it again", size, width, height, wanted)
	}
	return raster, header, err
}

func cell(cells []byte, x int) int32 { return int32(binary.LittleEndian.Uint32(cells[cellSize*x:])) }

// readRows takes a band of rows at a time, and copies it to the hash. Threads read and decode its pieces.
func readRows(cells io.ReaderAt, hash io.Writer, raster *cover.Raster, polygons *Polygons) error {
	const bytesPerPiece, piecesPerThread = 1 << 17, 4
	pool, rowBytes := sched.ForLoading(), cellSize*raster.Width
	size := 1 + bytesPerPiece/rowBytes
	rows := min(size*piecesPerThread*pool.Threads(), raster.Height)
	band, total := make([]byte, rows*rowBytes), 0
	for first := 0; first < raster.Height; first += rows {
		count := min(rows, raster.Height-first)
		err := pool.Each(count, size, func(p sched.Piece) error {
			piece := band[p.Low*rowBytes : p.High*rowBytes]
			if _, err := cells.ReadAt(piece, int64(first+p.Low)*int64(rowBytes)); err != nil {
				return err
			}
			return decodeRows(piece, first+p.Low, raster, polygons)
		})
		if err != nil {
			return err
		}
		_, _ = hash.Write(band[:count*rowBytes]) // a hash takes everything
		for y := first; y < first+count; y++ {
			if y > 0 && slices.Equal(raster.Rows[y], raster.Rows[y-1]) {
				raster.Rows[y] = raster.Rows[y-1]
			} else if total += len(raster.Rows[y]); total > maxRuns {
				return fmt.Errorf("by y %d its rows cross the limit of %d polygon edges; use a smaller or simpler map", y, maxRuns)
			}
		}
		if err := memory.Check(); err != nil {
			return err
		}
	}
	return nil
}

// decodeRows turns the cells of the rows from y on into runs.
func decodeRows(cells []byte, y int, raster *cover.Raster, polygons *Polygons) error {
	var above []byte
	runs := make([]cover.Run, 0, 1024)
	for row := range slices.Chunk(cells, cellSize*raster.Width) {
		if bytes.Equal(row, above) {
			raster.Rows[y], y = raster.Rows[y-1], y+1
			continue
		}
		runs = runs[:0]
		for x := 0; x < raster.Width; {
			number, polygon := cell(row, x), int32(hole)
			if number >= 0 {
				if polygon = polygons.find(number); polygon == unlisted {
					return fmt.Errorf("the cell at x %d, y %d from the top-left is in polygon %d, which %s lacks; add it there, or use the map's own polygon file",
						x, y, number, filepath.Base(polygons.Path))
				}
			}
			x += runLength(row[cellSize*x:])
			runs = append(runs, cover.Run{End: int32(x), Polygon: polygon})
		}
		raster.Rows[y], above, y = slices.Clone(runs), row, y+1
	}
	return nil
}

// runLength returns how many cells equal the first.
func runLength(cells []byte) int {
	const stride = 16
	n := cellSize
	// Comparing the bytes with themselves one cell back takes several cells at once.
	for n+stride <= len(cells) && [stride]byte(cells[n:]) == [stride]byte(cells[n-cellSize:]) {
		n += stride
	}
	for n < len(cells) && [cellSize]byte(cells[n:]) == [cellSize]byte(cells) {
		n += cellSize
	}
	return n / cellSize
}
