package export

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/formats/gis"
	"alma/engine/param"
)

// LayersKind writes GeoTIFF files.
var LayersKind = &engine.Kind{
	Name: "geotiff", Title: "GeoTIFF maps", Family: engine.Output, New: engine.Make[Layers],
	Doc: "Writes a GeoTIFF of each chosen layer at each record, named ID_GRID_MEMBER_STEP.tif, in the site's coordinates. " +
		"The first and the last state are always recorded.",
	Checked: "GDAL reads the files with the right place, coordinate system and values.",
}

// Layers records what a map can show.
type Layers struct {
	Layers   param.Names `doc:"Layers such as landscape.height, or whole grids, with commas between them; empty for all" optional:"true"`
	Every    clock.Span  `doc:"Time between records" default:"1 year"`
	CellSize float64     `doc:"Side of the cells at which the landscape is sampled; a grid keeps its own" unit:"m" min:"0.1" max:"100000" default:"10"`

	chosen []layer
}

type layer struct {
	surface engine.Surface
	engine.GridChoice
	// stem begins the names of its files.
	stem string
}

// Setup implements engine.Part.
func (b *Layers) Setup(s *engine.Setup) error {
	if b.Every == 0 {
		return param.Problemf("every", "the time between records must be above 0")
	}
	id := s.ID
	s.Finally(func() error { return b.choose(s, id) })
	return nil
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_]+`)

func (b *Layers) choose(s *engine.Setup, id string) error {
	if err := gis.CheckCRS(s.Project.Site.CRS); err != nil {
		return fmt.Errorf("site.crs: %w", err)
	}
	var (
		all   []layer
		names []string
	)
	for _, surface := range s.Surfaces() {
		for _, choice := range surface.Choices() {
			stem := id + "_" + unsafeInName.ReplaceAllString(choice.Grid+"_"+choice.Member, "-")
			for slices.ContainsFunc(all, func(l layer) bool { return strings.EqualFold(l.stem, stem) }) {
				stem += "+"
			}
			all, names = append(all, layer{surface, choice, stem}), append(names, choice.Grid+"."+choice.Member)
		}
	}
	wanted := make([]bool, len(all))
	for _, name := range b.Layers {
		if err := want(wanted, name, all, names); err != nil {
			return param.Problemf("layers", "%v", err)
		}
	}
	for i, l := range all {
		if wanted[i] || len(b.Layers) == 0 {
			b.chosen = append(b.chosen, l)
		}
	}
	if len(all) == 0 {
		return param.Problemf("layers", "the project has no grid and no landscape to write; remove this behavior")
	}
	return nil
}

// want marks the members of the named grid, or else the named layer.
func want(wanted []bool, name string, all []layer, names []string) error {
	isGrid := false
	for i, l := range all {
		if strings.EqualFold(l.Grid, name) {
			wanted[i], isGrid = true, true
		}
	}
	if isGrid {
		return nil
	}
	i, err := param.Match("layer", name, names)
	if err == nil {
		wanted[i] = true
	}
	return err
}

// Start implements engine.Starter.
func (b *Layers) Start(t *engine.Tick) error { return b.Run(t) }

// Run implements engine.Behavior.
func (b *Layers) Run(t *engine.Tick) error {
	if t.Sim.Recorder() == nil || t.Now%b.Every >= t.Period && !t.Sim.Done() {
		return nil
	}
	// Padding makes the files sort by step.
	digits := len(strconv.FormatInt(t.Sim.Steps(), 10))
	for _, l := range b.chosen {
		err := t.Sim.Recorder().Save(fmt.Sprintf("%s_%0*d.tif", l.stem, digits, t.Step), func(w io.Writer) error {
			return GeoTIFF(w, t.Sim.Project().Site, l.surface.Raster(l.GridChoice), b.CellSize)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
