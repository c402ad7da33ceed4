package gis

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"alma/engine/landscape/cover"
	"alma/engine/space"
)

// system is what a file says of its coordinates.
type system struct {
	// name is EPSG:n, well-known text, a GeoTIFF's keys, or empty.
	name string
	// unit is empty if it is not known.
	unit string
}

const (
	metres  = "metres"
	degrees = "degrees"
	// A metre of Web Mercator is only 0.6 m on the ground in Denmark.
	webMercator = "Web Mercator, whose metres are not true ones"
)

var (
	wktUnit       = regexp.MustCompile(`UNIT\s*\[\s*"([^"]*)"\s*,\s*([-+.\deE]+)`)
	wktCode       = regexp.MustCompile(`(?s)^PROJC.*(?:AUTHORITY|ID)\[\s*"EPSG"\s*,\s*"?(\d+)"?\s*\]\s*\]$`)
	wktProjected  = regexp.MustCompile(`\bPROJ(CS|CRS|ECTEDCRS)\s*\[`)
	wktGeographic = regexp.MustCompile(`\bGEO[GD]CR?S\s*\[|(?i)^Projection\s+GEOGRAPHIC`)
	wktWeb        = regexp.MustCompile(`(?i)Pseudo.Mercator|Mercator_Auxiliary_Sphere`)
	arcInfoFeet   = regexp.MustCompile(`(?im)^Units\s+FEET`)
)

func fromEPSG(code int) system {
	s := system{name: "EPSG:" + strconv.Itoa(code)}
	switch code {
	case 4326, 4258, 4269:
		s.unit = degrees
	case 3857, 3785, 900913:
		s.unit = webMercator
	}
	return s
}

// fromWKT reads well-known text of either version, or ESRI's.
func fromWKT(wkt string) system {
	wkt = strings.Trim(wkt, "\ufeff \t\r\n\x00")
	switch projected := wktProjected.MatchString(wkt); {
	case !projected && wktGeographic.MatchString(wkt):
		return system{unit: degrees}
	case arcInfoFeet.MatchString(wkt):
		return system{unit: "feet"}
	case wktWeb.MatchString(wkt):
		return system{unit: webMercator}
	}
	var s system
	if code := wktCode.FindStringSubmatch(wkt); code != nil && len(code[1]) <= 5 {
		s.name = "EPSG:" + code[1]
	} else if wktProjected.MatchString(wkt) {
		s.name = text(wkt)
	}
	// The unit of the axes comes after those of the angles.
	if units := wktUnit.FindAllStringSubmatch(wkt, -1); units != nil {
		last := units[len(units)-1]
		if size, _ := strconv.ParseFloat(last[2], 64); size == 1 {
			s.unit = metres
		} else {
			s.unit = fmt.Sprintf("the unit %.40q", last[1])
		}
	}
	return s
}

// projection reads the .prj beside the source, if there is one.
func (s *source) projection() (system, error) {
	_, wkt, err := s.companion(".prj")
	return fromWKT(string(wkt)), err
}

// tools holds the commands that mend a file of one kind. %[1]s is the file, and %[2]s a system.
type tools struct{ project, clip string }

var (
	rasterTools = tools{"gdalwarp -t_srs %[2]s -r near %[1]q metres.tif", "gdalwarp -te WEST SOUTH EAST NORTH %[1]q part.tif"}
	vectorTools = tools{"ogr2ogr -t_srs %[2]s metres.gpkg %[1]q", "ogr2ogr -clipsrc WEST SOUTH EAST NORTH part.gpkg %[1]q"}
)

func onGlobe(b space.Box) bool {
	return b.West >= -180 && b.East <= 360 && b.South >= -90 && b.North <= 90
}

// checkPlace refuses an extent that is not in metres, or is too small or too large.
func (s *source) checkPlace(crs system, extent space.Box, mend tools) error {
	const farthest, widestInDegrees = 1e9, 3
	name, width, height := filepath.Base(s.path), extent.East-extent.West, extent.North-extent.South
	if crs.unit == "" && onGlobe(extent) && max(width, height) < widestInDegrees {
		crs.unit = degrees
	}
	switch {
	case crs.unit != "" && crs.unit != metres:
		target := "EPSG:CODE"
		if crs.unit == degrees && onGlobe(extent) {
			target = utmZone(extent.Centre())
		}
		return fmt.Errorf("the coordinates are in %s; project the map to a local system in metres, as with: %s",
			crs.unit, fmt.Sprintf(mend.project, name, target))
	case !(math.Abs(extent.West) < farthest && math.Abs(extent.South) < farthest && width >= 0.5 && height >= 0.5):
		return fmt.Errorf("the map runs from (%g, %g) to (%g, %g), which is no area of 1 m or more on Earth; check its coordinates in a GIS",
			extent.West, extent.South, extent.East, extent.North)
	case !(max(width, height) <= cover.MaxSide):
		return fmt.Errorf("the map is %.0f × %.0f m and the limit is %d m each way; clip it, as with: %s",
			width, height, cover.MaxSide, fmt.Sprintf(mend.clip, name))
	}
	return nil
}

func utmZone(longitude, latitude float64) string {
	code := 32601 + int(longitude+180)/6%60
	if latitude < 0 {
		code += 100
	}
	return fromEPSG(code).name
}
