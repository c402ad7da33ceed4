package almass_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/formats/almass"
	"alma/engine/formats/almass/almasstest"
	"alma/engine/landscape/cover"
)

// table returns a polygon file of rows that give only the first five columns.
func table(rows ...string) string {
	return fmt.Sprintf("%d\n%s%s 2 0 -1 -1\n", len(rows), almasstest.PolygonTitles, strings.Join(rows, " 2 0 -1 -1\n"))
}

var woods = table("40 30 0 -1 -1", "50 2 0 -1 -1", "60 0 0 -1 -1", "41 1 0 -1 -1")

func readMap(t testing.TB, raster, table string) (*cover.Map, error) {
	dir := almasstest.Files{"map.lsb": raster, "polygons.txt": table}.Write(t)
	polygons, err := almass.ReadPolygons(filepath.Join(dir, "polygons.txt"), cover.Named("heath"))
	if err != nil {
		return nil, err
	}
	return almass.ReadMap(filepath.Join(dir, "map.lsb"), polygons)
}

// numbers returns a map's cells as a file has them.
func numbers(m *cover.Map) (rows [][]int32) {
	for y := m.Height - 1; y >= 0; y-- {
		row := make([]int32, m.Width)
		for x := range row {
			row[x] = m.Polygons[m.At(x, y)].Number
		}
		rows = append(rows, row)
	}
	return rows
}

func square(raster string) string { return raster[:16] + raster[20:] }

func TestAnyRasterReadsAsItsCellsWithHolesFilledDownTheColumns(t *testing.T) {
	enginetest.Property(t, func(r *rapid.T) {
		width, height := rapid.IntRange(1, 14).Draw(r, "width"), rapid.IntRange(1, 5).Draw(r, "height")
		old := rapid.Bool().Draw(r, "square")
		if old {
			height = width
		}
		var cells []int32
		for len(cells) < width*height {
			cell := rapid.SampledFrom([]int32{0, 1, 2, 30, -1, -7}).Draw(r, "cell")
			cells = append(cells, slices.Repeat([]int32{cell}, rapid.IntRange(1, 30).Draw(r, "length"))...)
		}
		cells[0] = max(cells[0], 0)
		rows := slices.Collect(slices.Chunk(cells[:width*height], width))
		raster := almasstest.Raster(rows...)
		if old {
			raster = square(raster)
		}
		m, err := readMap(t, raster, woods)
		if err != nil {
			r.Fatal(err)
		}
		var before int32
		areas := map[int32]int64{}
		for i := range width * height {
			if cell := rows[i%height][i/height]; cell >= 0 {
				before = cell
			}
			rows[i%height][i/height] = before
			areas[before]++
		}
		if got := numbers(m); !slices.EqualFunc(got, rows, slices.Equal) || len(m.Polygons) != len(areas) {
			r.Fatalf("%d polygons in %v, want %d in %v", len(m.Polygons), got, len(areas), rows)
		}
		if first := m.Polygons[0]; first.Area != areas[first.Number] || m.Inputs[0].XXH128 != fmt.Sprintf("%x", xxh3.HashString128(raster).Bytes()) {
			r.Fatalf("the first polygon is %+v and the inputs %v", first, m.Inputs)
		}
	})
}

func TestUnmappedLandJoinsFarmlandOrIsWasteland(t *testing.T) {
	m, err := readMap(t, almasstest.Raster([]int32{9, 9, 2, 9}, []int32{9, 1, 2, 9}, []int32{2, 2, 2, 3}),
		table("2112 9 0 -1 -1", "31 4 0 -1 -1", "20 1 0 6 3", "40 2 0 -1 -1", "150 3 0 -1 -1"))
	enginetest.Must(t, err)
	if got, want := fmt.Sprint(numbers(m)), "[[1 1 2 9] [1 1 2 9] [2 2 2 3]]"; got != want {
		t.Errorf("the cells are %s, want %s", got, want)
	}
	field := m.Polygons[m.At(0, 2)]
	if got := fmt.Sprint(m.Polygons[m.At(3, 2)].Habitat, field.Farm, m.Polygons[field.Margin].Habitat); got != "wasteland 6 heath" {
		t.Errorf("the unmapped land, the field's farm and its margin are %s", got)
	}
}

func TestTheNewerPolygonFileGivesTheLatitude(t *testing.T) {
	path := almasstest.File(t, "polygons.txt", "PT Latitude 38.5 Longitude -8\n1\nPolyType etc\n401 0 12.5 3 -1 7 0 1 1 90.5 2 180 -2\n")
	p, err := almass.ReadPolygons(path, cover.Field)
	enginetest.Must(t, err)
	if row := p.Rows[0]; p.Latitude != 38.5 || row.Habitat.String() != "cork montado" || row.Farm != 3 || row.Soil != 7 {
		t.Errorf("read %v and %+v", p.Latitude, row)
	}
}

func TestAFaultyMapNamesItsFileAndPlace(t *testing.T) {
	good := almasstest.Raster([]int32{1, 1, 2}, []int32{1, 2, 2}, []int32{0, 0, 30})
	for _, c := range [][]string{
		{good[:len(good)-10], woods, "map.lsb", "cut short at x 0, y 2", "3 × 3"},
		{square(good)[:36], woods, "map.lsb", "cut short at x 2, y 1", "3 × 3"},
		{good[:15], woods, "map.lsb", "within its header"},
		{good + "12345678", woods, "map.lsb", "end at byte 56"},
		{"", woods, "map.lsb", "no such file"},
		{"\x1f\x8b" + good, woods, "compressed"},
		{woods, woods, "not an .lsb raster"},
		{almasstest.Raster([]int32{-1, 1}), woods, "map.lsb", "x 0, y 0"},
		{good, table("40 1 0 -1 -1", "40 2 0 -1 -1", "40 0 0 -1 -1"), "map.lsb", "x 2, y 2", "polygon 30", "polygons.txt"},
		{good, table("40 1 0 -1 -1", "40 1 0 -1 -1"), "polygons.txt:4", "line 3"},
		{good, table("39 1 0 -1 -1"), "polygons.txt:3", "type 39"},
		{good, table("20 1 0 -1 -1"), "polygons.txt:3", "no farm"},
		{good, table("40 1 0 4 -1"), "polygons.txt:3", "not farmland"},
		{good, table("20 1 0 4 77"), "polygons.txt:3", "polygon 77"},
		{good, table("20 1 0 4"), "polygons.txt:3", "8 values"},
		{good, strings.Replace(woods, "50 2 0 -1 -1 2 0 -1 -1\n", "", 1), "x 2, y 0", "polygon 2", "says it has 4 polygons"},
		{good, "5" + woods[1:], "polygons.txt:1", "says it has 5 polygons, but it has 4"},
	} {
		_, err := readMap(t, c[0], c[1])
		enginetest.Mentions(t, err, c[2:]...)
	}
}

func BenchmarkReadMap(b *testing.B) {
	const side, width = 3000, 30
	rows := make([][]int32, side)
	for y := range rows {
		for x := range side {
			rows[y] = append(rows[y], int32((x+y)/width%3))
		}
	}
	raster := almasstest.Raster(rows...)
	polygons, err := almass.ReadPolygons(almasstest.File(b, "polygons.txt", woods), cover.Field)
	enginetest.Must(b, err)
	path := almasstest.File(b, "map.lsb", raster)
	b.SetBytes(int64(len(raster)))
	for b.Loop() {
		_, err := almass.ReadMap(path, polygons)
		enginetest.Must(b, err)
	}
}
