package almass

import (
	"math"

	"alma/engine"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/meteo"
)

// MaxPolygon is the highest number that a polygon may have.
const MaxPolygon = 20_000_000

// Element types that stand for others.
const (
	chameleonCode = 150
	missingCode   = 2112
)

// Polygons is a polygon reference file.
type Polygons struct {
	Path     string
	Input    engine.Input
	Latitude float64
	Rows     []PolygonRow

	// rowOf gives the row of each polygon number, or unlisted.
	rowOf []int32
	// miscount waits for ReadMap, which can name the polygon that is missing.
	miscount error
}

const unlisted = -1

// PolygonRow is a line of it. Its Margin is a place in Rows.
type PolygonRow struct {
	cover.Polygon
	Place
	// missing marks land that was not mapped.
	missing bool
}

// ReadPolygons reads a file of 9 columns, or of 13 below a line with the country and latitude.
// Polygons of the type 150 get the chameleon habitat.
func ReadPolygons(path string, chameleon cover.Habitat) (*Polygons, error) {
	t := open(path)
	p := &Polygons{Path: path, Input: t.input, Latitude: meteo.DanishLatitude}
	columns := 9
	if t.more() && !t.atNumber() && len(t.words) == len([]string{"DK", "Latitude", "56.17", "Longitude", "10.2"}) {
		columns, t.words = 13, t.words[2:]
		if p.Latitude, t.words = t.real("the latitude"), nil; math.Abs(p.Latitude) > 90 {
			t.failf("the latitude is %g; it must be from -90 to 90", p.Latitude)
		}
	}
	stated := t.count("polygons")
	t.skipTitles()
	if t.more() && len(t.words) == 13 {
		columns = 13
	}
	p.miscount = t.allDespite(stated, func() {
		if len(t.words) != columns {
			t.failf("the line has %d values and needs %d, parted by spaces or tabs; correct it", len(t.words), columns)
		}
		p.Rows = append(p.Rows, t.polygon(chameleon))
	})
	if t.err != nil {
		return nil, t.err
	}
	return p, p.link()
}

func (t *text) polygon(chameleon cover.Habitat) PolygonRow {
	row := PolygonRow{Place: t.Place}
	code := t.integer("PolyType")
	row.Number = int32(t.whole("PolyRefNum", 0, MaxPolygon))
	t.word("Area") // measured from the raster, as the centroid is
	row.Farm = int32(t.whole("FarmRef", cover.NoFarm, math.MaxInt32))
	row.Margin = int32(t.whole("UnSprayedMarginRef", cover.NoMargin, MaxPolygon))
	row.Soil = cover.Soil(t.whole("SoilType", int(cover.UnknownSoil), 16))
	t.words = nil

	known := true
	switch code {
	case chameleonCode:
		row.Habitat = chameleon
	case missingCode:
		row.Habitat, row.missing = cover.Named("wasteland"), true
	default:
		row.Habitat, known = cover.HabitatOf(code)
	}
	switch owned := row.Farm != cover.NoFarm; {
	case !known:
		t.failf("polygon %d has the type %d, which is not one of ALMaSS's element types; correct it", row.Number, code)
	case owned != row.Habitat.Farmed() && ownedInSomeVersions(row.Habitat.Code()):
	case owned && !row.Habitat.Farmed():
		t.failf("polygon %d (%v) is not farmland but belongs to farm %d; set its FarmRef to -1", row.Number, row.Habitat, row.Farm)
	case !owned && row.Habitat.Farmed():
		t.failf("polygon %d (%v) belongs to no farm; give it a FarmRef", row.Number, row.Habitat)
	}
	return row
}

// ownedInSomeVersions covers Portuguese woods, vineyards, rice and solar panels.
func ownedInSomeVersions(code int) bool {
	return code >= 401 && code <= 412 || code == 500 || code == 502 || code == 304
}

// link makes the index of numbers, and turns the number of each margin into its row.
func (p *Polygons) link() error {
	for i, row := range p.Rows {
		for len(p.rowOf) <= int(row.Number) {
			p.rowOf = append(p.rowOf, unlisted)
		}
		if earlier := p.rowOf[row.Number]; earlier != unlisted {
			return row.Problemf("polygon %d is on line %d too; remove or renumber one of them", row.Number, p.Rows[earlier].Line)
		}
		p.rowOf[row.Number] = int32(i)
	}
	for i, row := range p.Rows {
		if row.Margin == cover.NoMargin {
			continue
		}
		if p.Rows[i].Margin = p.find(row.Margin); p.Rows[i].Margin == unlisted {
			return row.Problemf("the margin of polygon %d is polygon %d, which the file lacks; add it, or write -1", row.Number, row.Margin)
		}
	}
	return nil
}

func (p *Polygons) find(number int32) (row int32) {
	if int(number) >= len(p.rowOf) {
		return unlisted
	}
	return p.rowOf[number]
}
