package export

import (
	"errors"
	"io"

	"alma/engine"
	"alma/engine/formats/gis"
	"alma/engine/space"
)

// GeoTIFF writes a raster so that it lines up in a GIS. The site is the simulation's own, which a
// map may have set. A grid keeps its cells, and the partial last ones are written whole. Any other
// raster is sampled at the centres of cells whose side is cellSize.
func GeoTIFF(w io.Writer, site engine.Site, r *engine.Raster, cellSize float64) error {
	image, err := imageOf(site, r, cellSize)
	if err != nil {
		return err
	}
	return image.WriteGeoTIFF(w)
}

// Squared is the cells of a surface that is a grid of squares, which an image keeps.
type Squared interface{ Side() float64 }

// smallestCell is in metres.
const smallestCell = 0.1

func imageOf(site engine.Site, r *engine.Raster, cellSize float64) (*gis.Image, error) {
	lattice, isGrid := r.Cells.(*space.Lattice)
	if !isGrid {
		if squares, ok := r.Cells.(Squared); ok {
			cellSize = squares.Side()
		}
		if !(cellSize >= smallestCell && cellSize <= 1e5) {
			return nil, errors.New("the cell size must be from 0.1 to 100000 m")
		}
		lattice = new(space.NewLattice(site.Plot(), cellSize, cellSize))
	}
	return &gis.Image{
		Lattice: gis.Lattice{
			Columns: lattice.Columns, Rows: lattice.Rows, CellWidth: lattice.CellWidth, CellHeight: lattice.CellHeight,
			West: site.Easting, North: site.Northing + float64(lattice.Rows)*lattice.CellHeight,
		},
		CRS: site.CRS, Title: r.Title, Classes: r.Classes,
		Row: func(row int, cells []float32) {
			first := (lattice.Rows - 1 - row) * lattice.Columns
			if isGrid {
				copy(cells, r.Values[first:])
				return
			}
			_, y := lattice.Bounds(first).Centre()
			for i := range cells {
				west := float64(i) * cellSize
				cells[i] = r.Values[r.Cells.CellAt((west+min(west+cellSize, site.Width))/2, y)]
			}
		},
	}, nil
}
