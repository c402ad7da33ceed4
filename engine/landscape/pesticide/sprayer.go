package pesticide

import (
	"maps"
	"slices"

	"alma/engine/detmath"
	"alma/engine/landscape/cover"
)

// footprint is where a field's spray lands, at a rate of 1 per m².
type footprint struct {
	// sprayed is all that the sprayer gives out, and lost the part that leaves a bounded plot.
	sprayed, lost float64
	tiles         []tile
	polygons      []polygonMean
}

type polygonMean struct {
	polygon int
	mean    float64
}

// sprayer works out each field's footprint, the first time that it is sprayed.
type sprayer struct {
	land *cover.Map
	tiling
	torus  bool
	buffer int
	// beyond holds the deposit on each metre past an edge.
	beyond []float64
	bounds []bounds
	known  map[int]*footprint
}

type bounds struct{ west, south, east, north int32 }

func newSprayer(land *cover.Map, grid tiling, torus bool, buffer int, drift Drift) *sprayer {
	s := &sprayer{land: land, tiling: grid, torus: torus, buffer: buffer, known: map[int]*footprint{}}
	for metre := range drift.Reach {
		s.beyond = append(s.beyond, drift.Share*detmath.Pow(float64(metre+1), -drift.Fall))
	}
	return s
}

// survey finds where each polygon lies, once.
func (s *sprayer) survey() {
	if s.bounds != nil {
		return
	}
	s.bounds = make([]bounds, len(s.land.Polygons))
	for y, runs := range s.land.Rows {
		var west int32
		for _, run := range runs {
			b := &s.bounds[run.Polygon]
			if b.north == 0 {
				b.west, b.south = west, int32(y)
			}
			b.west, b.east, b.north = min(b.west, west), max(b.east, run.End), int32(y+1)
			west = run.End
		}
	}
}

func (s *sprayer) shapeOf(field int) shape {
	b := s.bounds[field]
	rows := make(shape, b.north-b.south)
	for i := range rows {
		x := int(b.west)
		for polygon, metres := range s.land.Across(int(b.south)+i, x, int(b.east)) {
			if last := len(rows[i]) - 1; polygon == field && last >= 0 && rows[i][last].east == x {
				rows[i][last].east += metres
			} else if polygon == field {
				rows[i] = append(rows[i], span{x, x + metres})
			}
			x += metres
		}
	}
	return rows
}

// footprint covers the field less its buffer evenly. Then each metre of that area's edge moves some
// straight outwards: what lands so far outside is missing just as far inside, so none is made or lost.
func (s *sprayer) footprint(field int) *footprint {
	if f := s.known[field]; f != nil {
		return f
	}
	d := deposit{sprayer: s, cells: map[int32]*[tileCells]float64{}, polygons: map[int]float64{}}
	area, sprayed := s.shapeOf(field).inset(s.buffer), 0
	for i, row := range area {
		y := int(s.bounds[field].south) + i
		for _, along := range row {
			sprayed += along.east - along.west
			d.add(y, along, 1)
			for metre, share := range s.beyond {
				d.addAt(along.west-1-metre, y, share)
				d.addAt(along.west+metre, y, -share)
				d.addAt(along.east+metre, y, share)
				d.addAt(along.east-1-metre, y, -share)
			}
		}
		for _, outwards := range [...]int{-1, 1} {
			for _, edge := range row.without(area.row(i + outwards)) {
				for metre, share := range s.beyond {
					d.add(y+outwards*(metre+1), edge, share)
					d.add(y-outwards*metre, edge, -share)
				}
			}
		}
	}
	return d.footprint(float64(sprayed))
}

// deposit adds up a footprint's amounts.
type deposit struct {
	*sprayer
	cells    map[int32]*[tileCells]float64
	polygons map[int]float64
	lost     float64
}

func wrapped(i, n int) int { return (i%n + n) % n }

func (d *deposit) addAt(x, y int, amount float64) {
	if x < 0 || x >= d.width {
		if !d.torus {
			d.lost += amount
			return
		}
		x = wrapped(x, d.width)
	}
	d.add(y, span{x, x + 1}, amount)
}

func (d *deposit) add(y int, along span, perM2 float64) {
	if y < 0 || y >= d.height {
		if !d.torus {
			d.lost += perM2 * float64(along.east-along.west)
			return
		}
		y = wrapped(y, d.height)
	}
	for polygon, metres := range d.land.Across(y, along.west, along.east) {
		d.polygons[polygon] += perM2 * float64(metres)
	}
	for x := along.west; x < along.east; {
		number, cell := d.locate(x, y)
		cells := d.cells[number]
		if cells == nil {
			cells = new([tileCells]float64)
			d.cells[number] = cells
		}
		end := min(along.east, (x/d.cell+1)*d.cell)
		cells[cell] += perM2 * float64(end-x)
		x = end
	}
}

func (d *deposit) footprint(sprayed float64) *footprint {
	const rounding = 1e-9 // is all that remains where the moves cancel
	f := &footprint{sprayed: sprayed, lost: d.lost, tiles: make([]tile, 0, len(d.cells))}
	for _, number := range slices.Sorted(maps.Keys(d.cells)) {
		t := tile{number: number}
		for cell, amount := range d.cells[number] {
			if amount > rounding {
				t.values[cell], t.mass = float32(amount/d.area(number, cell)), t.mass+amount
			}
		}
		f.tiles = append(f.tiles, t)
	}
	for _, polygon := range slices.Sorted(maps.Keys(d.polygons)) {
		if amount := d.polygons[polygon]; amount > rounding {
			f.polygons = append(f.polygons, polygonMean{polygon, amount / float64(d.land.Polygons[polygon].Area)})
		}
	}
	return f
}
