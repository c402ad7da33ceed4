package gis

import (
	"encoding/hex"
	"testing"
)

// A mutation seldom reaches a geometry inside a whole GeoPackage.
func FuzzGeometry(f *testing.F) {
	triangle, _ := hex.DecodeString("4750000100000000" + "010600000001000000" + "00000000030000000100000003" +
		"00000000000000000000000000000000" + "40000000000000000000000000000000" + "00000000000000004000000000000000")
	if parts, err := readGeometry(triangle); err != nil || parts[0][0][2].Y != 2 {
		f.Fatalf("a big-endian triangle gives %v, %v", parts, err)
	}
	f.Add(triangle)
	f.Fuzz(func(t *testing.T, blob []byte) {
		parts, _ := readGeometry(blob)
		points := 0
		for _, part := range parts {
			for _, ring := range part {
				points += len(ring)
			}
		}
		if 16*points > len(blob) {
			t.Fatalf("%d bytes gave %d points", len(blob), points)
		}
	})
}
