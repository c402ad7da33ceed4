// Package almasstest lays out ALMaSS's files for tests.
package almasstest

import (
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Files holds contents by name.
type Files map[string]string

// Write puts the files in a new folder and returns it. Those without content are left out.
func (f Files) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil && content != "" {
			err = os.WriteFile(path, []byte(content), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// File writes one file and returns its path.
func File(t testing.TB, name, content string) string {
	t.Helper()
	return filepath.Join(Files{name: content}.Write(t), name)
}

// Raster returns an .lsb file of rows from the top, in the layout that has a height.
func Raster(rows ...[]int32) string {
	file, _ := binary.Append([]byte("LSB2_Format\x00"), binary.LittleEndian, slices.Concat([]int32{int32(len(rows[0])), int32(len(rows))}, slices.Concat(rows...)))
	return string(file)
}

// Days returns a line for each day of some years.
func Days(firstYear, years int, line func(day time.Time) string) (lines []string) {
	for day := time.Date(firstYear, time.January, 1, 0, 0, 0, 0, time.UTC); day.Year() < firstYear+years; day = day.AddDate(0, 0, 1) {
		lines = append(lines, line(day))
	}
	return lines
}

// Counted puts the number of the lines above them.
func Counted(lines ...string) string {
	return fmt.Sprintf("%d\r\n%s\r\n", len(lines), strings.Join(lines, "\r\n"))
}

// Curve returns a curve that grows by the given slopes after sowing, and not in the other phases.
func Curve(id int, slopes string) string {
	padding := func(rows int) string { return strings.Repeat("0 0 0 0\n", rows) }
	still := "99999 0 0 0\n" + padding(14)
	return fmt.Sprintf("%d\n%s-1 0 0 0\n0 %s\n99999 0 0 0\n%s%s", id, still, slopes, padding(12), strings.Repeat(still, 3))
}

// Probe returns a .prb file of one area. kind and references give its filter.
func Probe(interval int, stages, area string, kind int, references ...string) string {
	return fmt.Sprintf("0 is the title\nInterval\n%d\nTo file\n1\nStages\n%s\nAreas\n1\nReferences\n%d\nKind\n%d\nAreas\n%s\n%sValues\n%s999\n",
		interval, stages, len(references), kind, area, strings.Repeat("0 0 0 0\n", 9), strings.Join(append(references, ""), "\n"))
}

// PolygonTitles is the header of a polygon file.
const PolygonTitles = "PolyType\tPolyRefNum\tArea\tFarmRef\tUnSprayedMarginRef\tSoilType\tOpenness\tCentroidX\tCentroidY\n"

// Run returns a run folder of one year and species 0, with some files changed. Its map is 120 m
// wide: 40 rows of pasture on farm 7 lie north of 50 rows of a field on farm 9.
func Run(changes Files, settings ...string) Files {
	rows := slices.Concat(slices.Repeat([][]int32{slices.Repeat([]int32{5}, 120)}, 40), slices.Repeat([][]int32{slices.Repeat([]int32{8}, 120)}, 50))
	files := Files{
		"BatchALMaSS.ini":       "1\r\nall.prb\r\n.\\\r\n1\r\n0\r\n",
		"TIALMaSSConfig.cfg":    "G_FIXEDRANDOMSEQUENCE (bool) = true\n" + strings.Join(settings, "\n"),
		"all.prb":               Probe(2, "1 1 1 1 1 0 0 0 0 0", "0 0 40000 40000", 1),
		"map.lsb":               Raster(rows...),
		"polygonrefs.txt":       "2\n" + PolygonTitles + "35 5 4800 7 -1 2 0 -1 -1\n20 8 6000 9 -1 8 0 -1 -1\n",
		"farmrefs.txt":          Counted("7 0", "9 32", "11 40"),
		"UserDefinedFarm18.rot": "0\n1\n0\n" + Counted("SpringBarley", "DKSpringBarley"),
		"curves.pre":            "1\n" + Curve(1, "0.002 0.001 0.05"),
		"weather.pre":           Counted(Days(1991, 1, func(day time.Time) string { return day.Format("2006\t1\t2") + "\t10\t3\t0" })...),
	}
	maps.Copy(files, changes)
	return files
}
