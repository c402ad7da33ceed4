// Package landtest helps tests to lay out small landscapes and to watch them.
package landtest

import (
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/landscape"
	"alma/engine/landscape/cover"
	"alma/engine/report"
)

// Steady is a weather section in which every day is dry, calm and 10 °C.
const Steady = `
[weather]
generated = { years = 1, temperature = 10, seasons = 0, spread = 0, rain = 0, wind = 0 }
`

// Strip is a polygon that runs from the south edge to the north. Its soil is sand unless given.
type Strip struct {
	Habitat           string
	Width, Farm, Soil int
	// Margin counts the strips from this one to its unsprayed margin, if it has one.
	Margin int
}

// Strips returns the section of a map without a start-up, whose polygons are the strips from the west.
func Strips(t testing.TB, height int, strips ...Strip) string {
	t.Helper()
	var row []byte
	table := fmt.Sprintln(len(strips), "\nPolyType PolyRefNum Area FarmRef UnSprayedMarginRef SoilType Openness CentroidX CentroidY")
	for i, s := range strips {
		habitat, farm, margin := cover.Named(s.Habitat), cover.NoFarm, cover.NoMargin
		if habitat.Farmed() {
			farm = s.Farm
		}
		if s.Margin != 0 {
			margin = i + s.Margin
		}
		table += fmt.Sprintln(habitat.Code(), i, s.Width*height, farm, margin, max(1, s.Soil), 0, len(row)/4, 0)
		for range s.Width {
			row = binary.LittleEndian.AppendUint32(row, uint32(i))
		}
	}
	raster, _ := binary.Append([]byte("LSB2_Format\x00"), binary.LittleEndian, []int32{int32(len(row) / 4), int32(height)})
	for range height {
		raster = append(raster, row...)
	}
	rasterPath, tablePath := filepath.Join(t.TempDir(), "map.lsb"), filepath.Join(t.TempDir(), "polygons.txt")
	enginetest.Must(t, os.WriteFile(rasterPath, raster, 0o666))
	enginetest.Must(t, os.WriteFile(tablePath, []byte(table), 0o666))
	return fmt.Sprintf("[landscape]\nsource = \"ALMaSS files\"\nstart_up = 0\nalmass = { raster = %q, polygons = %q }\n", rasterPath, tablePath)
}

// Behavior returns the TOML that begins a behavior whose id is its kind.
func Behavior(kind string) string {
	return fmt.Sprintf("\n[[behavior]]\nid = %q\nkind = %[1]q\n", kind)
}

type watcher struct {
	land *landscape.Land
	see  func(*landscape.Land, landscape.Date)
}

func (w *watcher) Setup(s *engine.Setup) error {
	w.land = landscape.Attach(s)
	return nil
}

func (w *watcher) Run(t *engine.Tick) error {
	w.see(w.land, w.land.Date(t.Now))
	return nil
}

// Watch runs a project and shows the land at the end of each day after the start-up.
func Watch(t testing.TB, p *engine.Project, see func(*landscape.Land, landscape.Date)) {
	t.Helper()
	p = p.Clone()
	kind := &engine.Kind{Name: "watcher", Needs: landscape.Needs, New: func() engine.Part { return &watcher{see: see} }}
	p.Behaviors = append(p.Behaviors, &engine.Component{Kind: kind, ID: kind.Name, Params: kind.New()})
	enginetest.Run(t, p, 1)
}

// Results runs a project and returns one of the tables that it writes.
func Results(t testing.TB, p *engine.Project, name string) []map[string]string {
	t.Helper()
	dir := t.TempDir()
	folder := report.NewFolder(dir)
	sim, err := engine.Build(p, engine.Options{Threads: 1, Recorder: folder})
	enginetest.Must(t, err)
	enginetest.Must(t, sim.Start(t.Context()))
	enginetest.Must(t, folder.Finish(sim.Steps(), "", sim.Run(t.Context())))
	return Rows(t, filepath.Join(dir, name))
}

// Rows reads a CSV file, each row by the names of its columns.
func Rows(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	file, err := os.Open(path)
	enginetest.Must(t, err)
	defer func() { _ = file.Close() }()
	records, err := csv.NewReader(file).ReadAll()
	enginetest.Must(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}
