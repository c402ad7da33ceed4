package gis

import (
	"math"
	"regexp"
	"strconv"

	"alma/engine/detmath"
)

// transverse is a transverse Mercator system, by the latitude and coordinates of its origin.
type transverse struct{ latitude, easting, northing float64 }

var (
	utmNorth = transverse{0, 500_000, 0}
	utmSouth = transverse{0, 500_000, 10_000_000}
)

// transverseCodes holds runs of EPSG codes.
var transverseCodes = []struct {
	first, last int
	transverse
}{
	{32601, 32660, utmNorth},                           // WGS 84
	{32701, 32760, utmSouth},                           // WGS 84
	{25828, 25837, utmNorth},                           // ETRS89
	{23028, 23038, utmNorth},                           // ED50
	{26901, 26923, utmNorth},                           // NAD83
	{28348, 28358, utmSouth},                           // GDA94
	{7846, 7859, utmSouth},                             // GDA2020
	{3006, 3006, utmNorth},                             // Sweden
	{3067, 3067, utmNorth},                             // Finland
	{2180, 2180, transverse{0, 500_000, -5_300_000}},   // Poland
	{2157, 2157, transverse{53.5, 600_000, 750_000}},   // Ireland
	{27700, 27700, transverse{49, 400_000, -100_000}},  // Great Britain
	{2193, 2193, transverse{0, 1_600_000, 10_000_000}}, // New Zealand
}

var (
	wktTransverse = regexp.MustCompile(`(?i)(PROJECTION|METHOD)\s*\[\s*"(Transverse.Mercator|Gauss.Kruger)"`)
	wktOrigin     = regexp.MustCompile(`(?i)"latitude.of.(?:natural.)?origin"\s*,\s*([-+.\dE]+)`)
	wktEasting    = regexp.MustCompile(`(?i)"false.easting"\s*,\s*([-+.\dE]+)`)
	wktNorthing   = regexp.MustCompile(`(?i)"false.northing"\s*,\s*([-+.\dE]+)`)
)

func transverseOf(crs string) (system transverse, known bool) {
	if match := epsgName.FindStringSubmatch(crs); match != nil {
		code, _ := strconv.Atoi(match[1])
		for _, run := range transverseCodes {
			if code >= run.first && code <= run.last {
				return run.transverse, true
			}
		}
	}
	known = wktTransverse.MatchString(crs)
	value := func(parameter *regexp.Regexp) float64 {
		match := parameter.FindStringSubmatch(crs)
		if match == nil {
			known = false
			return 0
		}
		v, err := strconv.ParseFloat(match[1], 64)
		known = known && err == nil
		return v
	}
	system = transverse{value(wktOrigin), value(wktEasting), value(wktNorthing)}
	return system, known
}

// Latitude returns that of a point to a tenth of a degree, if the system is a transverse Mercator
// one such as UTM and the point lies in its range.
func Latitude(crs string, easting, northing float64) (degrees float64, known bool) {
	// The first term of the series for the meridian's arc on WGS 84, with the scale of UTM.
	const radius, flattened, widest = 0.9996 * 6_367_449, 0.002519, 1_000_000
	system, known := transverseOf(crs)
	origin := system.latitude * math.Pi / 180
	arc, across := origin-flattened*math.Sin(2*origin)+(northing-system.northing)/radius, easting-system.easting
	if !known || !(math.Abs(arc) < math.Pi/2 && math.Abs(across) < widest) {
		return 0, false
	}
	cosh := (detmath.Exp(across/radius) + detmath.Exp(-across/radius)) / 2
	latitude := math.Asin(math.Sin(arc+flattened*math.Sin(2*arc)) / cosh)
	return math.Round(latitude*1800/math.Pi) / 10, true
}
