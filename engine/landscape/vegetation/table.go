package vegetation

import (
	"strconv"
	"strings"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/detmath"
	"alma/engine/landscape"
	"alma/engine/param"
)

// TableKind writes vegetation.csv.
var TableKind = &engine.Kind{
	Name: "vegetation-table", Title: "Vegetation table", Family: engine.Output, New: engine.Make[Table], Needs: landscape.Needs,
	Doc: "Writes vegetation.csv: the vegetation and the farm work at one point, a row for each day. " +
		"Several such behaviors write to the one file.",
}

// Table records one point of the land.
type Table struct {
	X float64 `doc:"The point's distance from the west edge" unit:"m" min:"0" default:"100"`
	Y float64 `doc:"The point's distance from the south edge" unit:"m" min:"0" default:"100"`

	land *landscape.Land
}

// Setup implements engine.Part.
func (b *Table) Setup(s *engine.Setup) error {
	b.land = landscape.Attach(s)
	s.Every(clock.Day)
	s.Reads(landscape.Vegetation, engine.Anywhere)
	s.ReadsIfMade(landscape.FarmWork, engine.Anywhere)
	if !s.Plot.Contains(b.X, b.Y) {
		return param.Problemf("x", "the point (%v, %v) is off the map of %v × %v m; move it", b.X, b.Y, s.Plot.Width, s.Plot.Height)
	}
	return nil
}

var tableColumns = []string{
	"step", "year", "day", "x", "y", "crop", "height_cm", "lai_total", "lai_green", "biomass", "green_biomass",
	"cover", "density", "weed_biomass", "insect_biomass", "digestibility", "tramlines", "operations",
}

// Run implements engine.Behavior.
func (b *Table) Run(t *engine.Tick) error {
	const extinction = 0.6
	if t.Sim.Recorder() == nil {
		return nil
	}
	table, err := t.Sim.Recorder().Table("vegetation.csv", tableColumns...)
	if err != nil {
		return err
	}
	l, i := b.land, b.land.CellAt(b.X, b.Y)
	row := []string{
		strconv.FormatInt(t.Step, 10), strconv.Itoa(int((t.Now-1)/clock.Year) + 1), strconv.Itoa(l.Date(t.Now).DayOfYear()),
		param.FormatReal(b.X), param.FormatReal(b.Y), l.Crops[l.Crop.V[i]].Name,
	}
	for _, v := range []float64{
		l.Height.V[i], l.LeafArea.V[i], l.GreenLeafArea.V[i], l.Biomass.V[i], l.GreenBiomass.V[i],
		1 - detmath.Exp(-extinction*l.LeafArea.V[i]), l.Density.V[i], l.Weeds.V[i], l.Insects.V[i], l.Digestibility.V[i],
	} {
		row = append(row, strconv.FormatFloat(v, 'g', 7, 64))
	}
	var done []string
	for o, name := range landscape.Plough.Choices() {
		if l.Work(i).Has(landscape.Operation(o)) {
			done = append(done, name)
		}
	}
	return table.Write(append(row, l.Tramlines.Text(i), strings.Join(done, "; ")))
}
