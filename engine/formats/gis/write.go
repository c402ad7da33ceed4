package gis

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"

	"alma/engine"
)

// Image is one band of cells to write.
type Image struct {
	Lattice
	CRS, Title string
	// Classes is set if the cells are places in it.
	Classes []engine.Class
	// Row fills in a row's cells, with NaN where there is no value.
	Row func(row int, cells []float32)
}

// noClass stands for no value among classes, which are stored as bytes if there are no more than this.
const noClass = math.MaxUint8

func (im *Image) inBytes() bool { return im.Classes != nil && len(im.Classes) <= noClass }

// Check reports an image that cannot be written.
func (im *Image) Check() error {
	if max(im.Columns, im.Rows) > maxRasterSide || im.Columns*im.Rows > maxRasterCells {
		return fmt.Errorf("the raster would have %d × %d cells, which is too many; choose larger ones", im.Columns, im.Rows)
	}
	return CheckCRS(im.CRS)
}

// WriteGeoTIFF writes the image in deflated strips.
func (im *Image) WriteGeoTIFF(w io.Writer) error {
	const header, cellsInStrip = 8, 1 << 16
	if err := im.Check(); err != nil {
		return err
	}
	file, rowsInStrip := bytes.NewBuffer(make([]byte, header)), max(1, cellsInStrip/im.Columns)
	deflater, cells := zlib.NewWriter(nil), make([]float32, im.Columns)
	var (
		offsets, sizes []uint32
		strip          []byte
	)
	for first := 0; first < im.Rows; first += rowsInStrip {
		strip = strip[:0]
		for row := first; row < min(first+rowsInStrip, im.Rows); row++ {
			im.Row(row, cells)
			strip = im.appendCells(strip, cells)
		}
		start := file.Len()
		deflater.Reset(file)
		if _, err := deflater.Write(strip); errors.Join(err, deflater.Close()) != nil || file.Len() > math.MaxInt32 {
			return errors.New("the GeoTIFF would be over 2 GB; choose larger cells")
		}
		offsets, sizes = append(offsets, uint32(start)), append(sizes, uint32(file.Len()-start))
	}
	fields := append(im.fields(), longs(tagRowsPerStrip, uint32(rowsInStrip)), longs(tagStripOffsets, offsets...), longs(tagStripByteCounts, sizes...))
	_, err := w.Write(withDirectory(file.Bytes(), fields))
	return err
}

func (im *Image) appendCells(b []byte, cells []float32) []byte {
	for _, v := range cells {
		switch {
		case !im.inBytes():
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
		case v >= 0 && v < noClass:
			b = append(b, byte(v))
		default:
			b = append(b, noClass)
		}
	}
	return b
}

func (im *Image) fields() []field {
	const grey, palette = 1, 3
	metadata := fmt.Sprintf(`<Item name="DESCRIPTION" sample="0" role="description">%s</Item>`, escaped(im.Title))
	for i, class := range im.Classes {
		metadata += fmt.Sprintf(`<Item name="CLASS_%03d" sample="0">%s</Item>`, i, escaped(class.Name))
	}
	fields := []field{
		longs(tagWidth, uint32(im.Columns)), longs(tagHeight, uint32(im.Rows)), shorts(tagCompression, deflated), shorts(tagBands, 1),
		doubles(tagPixelScale, im.CellWidth, im.CellHeight, 0), doubles(tagTiePoints, 0, 0, 0, im.West, im.North, 0),
		ascii(tagMetadata, "<GDALMetadata>"+metadata+"</GDALMetadata>"),
	}
	if keys, _ := keysOf(im.CRS); keys != nil {
		list, reals, texts := keys.flatten()
		fields = append(fields, shorts(tagGeoKeys, list...), doubles(tagGeoDoubles, reals...), ascii(tagGeoText, texts))
	}
	if !im.inBytes() {
		return append(fields, shorts(tagBits, 32), shorts(tagSampleFormat, floating), shorts(tagPhotometric, grey), ascii(tagNoData, "nan"))
	}
	colors := make([]uint16, 3*256)
	for i, class := range im.Classes {
		r, g, b, _ := class.Color.RGBA()
		colors[i], colors[256+i], colors[512+i] = uint16(r), uint16(g), uint16(b)
	}
	return append(fields, shorts(tagBits, 8), shorts(tagPhotometric, palette), shorts(tagColorMap, colors...), ascii(tagNoData, fmt.Sprint(noClass)))
}

// escaped does it twice, because GDAL undoes it twice.
func escaped(s string) string { return html.EscapeString(html.EscapeString(s)) }

// field is an entry to write.
type field struct {
	tag    tag
	kind   uint16
	values []byte
}

func encoded[T uint16 | uint32 | float64](t tag, kind uint16, values []T) field {
	b, _ := binary.Append(nil, binary.LittleEndian, values) // which fails only for other types
	return field{t, kind, b}
}

func shorts(t tag, values ...uint16) field   { return encoded(t, typeShort, values) }
func longs(t tag, values ...uint32) field    { return encoded(t, typeLong, values) }
func doubles(t tag, values ...float64) field { return encoded(t, typeDouble, values) }

func ascii(t tag, s string) field {
	if s != "" {
		s += "\x00"
	}
	return field{t, typeText, []byte(s)}
}

// withDirectory appends the fields that have values to a file, and fills in its header.
func withDirectory(file []byte, fields []field) []byte {
	order := binary.LittleEndian
	fields = slices.DeleteFunc(fields, func(f field) bool { return len(f.values) == 0 })
	slices.SortFunc(fields, func(a, b field) int { return cmp.Compare(a.tag, b.tag) })
	align := func() { file = append(file, make([]byte, len(file)%2)...) }
	entries := order.AppendUint16(nil, uint16(len(fields)))
	for _, f := range fields {
		entries = order.AppendUint16(order.AppendUint16(entries, uint16(f.tag)), f.kind)
		entries = order.AppendUint32(entries, uint32(len(f.values)/typeSizes[f.kind]))
		if align(); len(f.values) <= 4 {
			entries = append(entries, append(f.values, 0, 0, 0)[:4]...)
		} else {
			entries, file = order.AppendUint32(entries, uint32(len(file))), append(file, f.values...)
		}
	}
	align()
	copy(file, order.AppendUint32([]byte("II*\x00"), uint32(len(file))))
	return order.AppendUint32(append(file, entries...), 0)
}
