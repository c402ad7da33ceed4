package gis

import (
	"encoding/binary"
	"fmt"
)

// wkb is what remains of a geometry in ISO well-known binary. orb's reader lacks heights and measures.
type wkb []byte

var errGeometry = damaged("its geometry ends too soon or is not well-known binary")

// count takes a number of items, for each of which at least size bytes must remain.
func (b *wkb) count(order binary.ByteOrder, size int) (int, error) {
	if len(*b) < 4 || int(order.Uint32(*b))*size > len(*b)-4 {
		return 0, errGeometry
	}
	n := int(order.Uint32(*b))
	*b = (*b)[4:]
	return n, nil
}

// polygons appends those of the next geometry.
func (b *wkb) polygons(parts []rings, depth int) ([]rings, error) {
	const header, deepest, polygon, multiPolygon, collection, multiSurface = 5, 8, 3, 6, 7, 12
	if len(*b) < header || (*b)[0] > 1 || depth > deepest {
		return nil, errGeometry
	}
	order := []binary.ByteOrder{binary.BigEndian, binary.LittleEndian}[(*b)[0]]
	code := order.Uint32((*b)[1:])
	if *b = (*b)[header:]; code >= 4000 {
		return nil, errGeometry
	}
	switch kind := code % 1000; kind {
	case polygon:
		part, err := b.rings(order, []int{16, 24, 24, 32}[code/1000])
		return append(parts, part), err
	case multiPolygon, collection, multiSurface:
		n, err := b.count(order, header)
		for ; n > 0 && err == nil; n-- {
			parts, err = b.polygons(parts, depth+1)
		}
		return parts, err
	default:
		if name := map[uint32]string{1: "point", 2: "line", 4: "multipoint", 5: "multiline", 10: "curved polygon"}[kind]; name != "" {
			return nil, notPolygons(name)
		}
		return nil, notPolygons(fmt.Sprint(kind))
	}
}

func (b *wkb) rings(order binary.ByteOrder, pointSize int) (part rings, err error) {
	n, err := b.count(order, 4)
	for ; n > 0 && err == nil; n-- {
		var points int
		points, err = b.count(order, pointSize)
		part, *b = append(part, readPoints(*b, order, points, pointSize)), (*b)[points*pointSize:]
	}
	return part, err
}

// readGeometry reads a GeoPackage's blob: a header, perhaps an envelope, then well-known binary.
func readGeometry(blob []byte) ([]rings, error) {
	const header, emptyFlag = 8, 1 << 4
	if blob == nil {
		return nil, nil
	}
	if len(blob) < header || string(blob[:2]) != "GP" {
		return nil, errGeometry
	}
	flags := blob[3]
	if flags&emptyFlag != 0 {
		return nil, nil
	}
	envelopes := []int{0, 32, 48, 48, 64}
	kind := int(flags >> 1 & 7)
	if kind >= len(envelopes) || len(blob) < header+envelopes[kind] {
		return nil, errGeometry
	}
	rest := wkb(blob[header+envelopes[kind]:])
	return rest.polygons(nil, 0)
}
