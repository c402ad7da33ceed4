package gis

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
)

func (s *source) geoTIFF(file *io.SectionReader) (*Layer, error) {
	d, err := readDirectory(file)
	if err != nil {
		return nil, err
	}
	name, keys := filepath.Base(s.path), d.geoKeys()
	lattice, placeErr := d.lattice(keys, name)
	encoding, encodingErr := d.encoding(name)
	noData := d.noData(encoding)
	for _, err := range []error{d.err, encodingErr, placeErr} {
		if err != nil {
			return nil, err
		}
	}
	m, err := s.newMosaic(lattice, keys.system(), noData)
	if err == nil {
		err = d.readBlocks(encoding, m)
	}
	if err != nil {
		return nil, err
	}
	return m.finish()
}

func (d *directory) lattice(keys geoKeys, name string) (Lattice, error) {
	l := Lattice{Columns: d.whole(tagWidth, 0), Rows: d.whole(tagHeight, 0)}
	scale, ties, matrix := d.reals(tagPixelScale), d.reals(tagTiePoints), d.reals(tagTransformation)
	var turned bool
	switch {
	case l.Columns == 0 || l.Rows == 0:
		return l, damaged("the image has no size")
	case len(scale) >= 2 && len(ties) >= 6:
		l.CellWidth, l.CellHeight = scale[0], scale[1]
		l.West, l.North = ties[3]-ties[0]*scale[0], ties[4]+ties[1]*scale[1]
	case len(matrix) == 16:
		l.CellWidth, l.CellHeight, l.West, l.North = matrix[0], -matrix[5], matrix[3], matrix[7]
		turned = math.Abs(matrix[1])+math.Abs(matrix[4]) > 1e-9*math.Abs(matrix[0])
	case len(ties) == 0:
		return l, fmt.Errorf("the TIFF holds no coordinates; take them in from a .tfw beside it with: gdal_translate %q placed.tif, "+
			"or add -a_ullr WEST NORTH EAST SOUTH to give them", name)
	}
	if turned || !(l.CellWidth > 0 && l.CellHeight > 0) || d.whole(tagOrientation, 1) != 1 {
		return l, fmt.Errorf("the raster is rotated, flipped or placed by control points; turn it north up with: gdalwarp -r near %q upright.tif", name)
	}
	if keys[keyRasterType].Code == pixelIsPoint {
		l.West, l.North = l.West-l.CellWidth/2, l.North+l.CellHeight/2
	}
	return l, nil
}

// noData returns the value that stands for a gap, as the cells hold it, or NaN.
func (d *directory) noData(e encoding) float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(d.text(tagNoData)), 64)
	switch {
	case err != nil:
		return math.NaN()
	case e.format != floating || e.bits != 32:
		return v
	case !math.IsInf(v, 0) && math.Abs(v) > 0.999999*math.MaxFloat32:
		return math.Copysign(math.MaxFloat32, v) // which programs write with too few digits
	}
	return float64(float32(v))
}
