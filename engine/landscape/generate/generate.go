// Package generate makes up farmland. Roads, valleys, farms and fields come from cutting the site
// again and again along straight lines, which are then bent a little.
package generate

import (
	"alma/engine/landscape/cover"
	"alma/engine/param"
	"alma/engine/random"
)

// MaxFields is the most fields that a map may have.
const MaxFields = 1_000_000

const hectare = 1e4

// Farmland describes the land to make.
type Farmland struct {
	Seed        int64   `doc:"Chooses the map, whatever the seed of the run" default:"1"`
	FieldSize   float64 `doc:"Mean size of a field, with its edges" unit:"ha" min:"0.1" max:"10000" default:"4"`
	FarmSize    float64 `doc:"Mean size of a farm" unit:"ha" min:"1" max:"250000" default:"80"`
	Woods       float64 `doc:"Share of the land under woods" min:"0" max:"1" default:"0.08"`
	Pasture     float64 `doc:"Share under permanent pasture" min:"0" max:"1" default:"0.1"`
	SetAside    float64 `doc:"Share under permanent set-aside" label:"Set-aside" min:"0" max:"1" default:"0.04"`
	RoughGrass  float64 `doc:"Share under natural grass. What the four shares leave is arable" min:"0" max:"1" default:"0.02"`
	Hedges      float64 `doc:"Share of the fields' edges that have a hedge" min:"0" max:"1" default:"0.25"`
	Boundaries  float64 `doc:"Share of the edges between fields without a hedge that have a strip of grass" label:"Field boundaries" min:"0" max:"1" default:"0.6"`
	Ponds       float64 `doc:"Number of ponds, at most one to a field" unit:"1/km²" min:"0" max:"100" default:"2"`
	RoadSpacing float64 `doc:"Usual distance between roads, which have verges; 0 for no roads" unit:"m" min:"0" max:"50000" default:"1000"`
	Streams     bool    `doc:"Streams wind through meadows, on a site of at least 500 m each way" default:"true"`
	Farmsteads  bool    `doc:"A farm of 10 ha or more has buildings, a yard and a garden" default:"true"`
}

// maker is a map in the making.
type maker struct {
	Farmland
	key     random.Key
	draw    random.Stream
	size    vector
	canvas  *cover.Canvas
	made    []cover.Polygon
	parcels []parcel
	farms   int32
}

// Make returns the map for a site of the given size in metres.
func (f Farmland) Make(width, height int) (*cover.Map, error) {
	canvas, err := cover.NewCanvas(width, height)
	switch fields := float64(width) * float64(height) / hectare / f.FieldSize; {
	case err != nil:
		return nil, err
	case fields > MaxFields:
		return nil, param.Problemf("field_size", "the site would have %.0f fields and the limit is %d; make them larger", fields, MaxFields)
	case f.Woods+f.Pasture+f.SetAside+f.RoughGrass > 1+1e-9:
		return nil, param.Problemf("woods", "the shares of woods, pasture, set-aside and rough grass add up to over 1; lower some")
	}
	key := random.Seed(f.Seed).Named("farmland")
	m := &maker{Farmland: f, key: key, draw: key.Stream(0), size: vector{float64(width), float64(height)}, canvas: canvas}
	m.divideSite()
	m.chooseUses()
	m.paintParcels()
	return m.finish()
}

func (m *maker) finish() (*cover.Map, error) {
	raster, err := m.canvas.Raster()
	if err != nil {
		return nil, err
	}
	for y, runs := range raster.Rows {
		raster.Rows[y] = closeCracks(runs)
	}
	made := &cover.Map{Raster: raster, Polygons: m.made}
	made.Measure()
	made.DropEmpty()
	for i := range made.Polygons {
		made.Polygons[i].Number = int32(i)
	}
	return made, nil
}

// closeCracks gives a neighbour the odd cell that lies between two bent edges.
func closeCracks(runs []cover.Run) []cover.Run {
	closed := runs[:0]
	for _, run := range runs {
		switch last := len(closed) - 1; {
		case last >= 0 && (run.Polygon == cover.Unpainted || run.Polygon == closed[last].Polygon):
			closed[last].End = run.End
		case run.Polygon != cover.Unpainted:
			closed = append(closed, run)
		case len(runs) == 1:
			closed = append(closed, cover.Run{End: run.End})
		}
	}
	return closed
}

// paint adds a polygon over those before it.
func (m *maker) paint(s shape, habitat cover.Habitat, farm int32) {
	if len(s) < 3 {
		return
	}
	if !habitat.Farmed() {
		farm = cover.NoFarm
	}
	m.canvas.Paint(int32(len(m.made)), m.bent(s))
	m.made = append(m.made, cover.Polygon{Habitat: habitat, Soil: cover.LoamySand, Farm: farm, Margin: cover.NoMargin})
}
