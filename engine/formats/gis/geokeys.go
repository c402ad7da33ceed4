package gis

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The keys of GeoTIFF 1.1 that Alma looks at, and their values.
const (
	keyModel      = 1024
	keyRasterType = 1025
	keyCitation   = 3073
	keyProjected  = 3072
	keyLinearUnit = 3076

	modelProjected  = 1
	modelGeographic = 2
	pixelIsArea     = 1
	pixelIsPoint    = 2
	unitMetre       = 9001
	userDefined     = 32767
)

const (
	// esriCitation begins well-known text in a citation, which GDAL and ArcGIS both read.
	esriCitation = "ESRI PE String = "
	// keysPrefix begins the name of a system that a file defines by its keys alone.
	keysPrefix = "GeoTIFF keys "
)

// geoKey has one of its three values.
type geoKey struct {
	Code  uint16    `json:"code,omitempty"`
	Reals []float64 `json:"reals,omitempty"`
	Text  string    `json:"text,omitempty"`
}

type geoKeys map[uint16]geoKey

func (d *directory) geoKeys() geoKeys {
	keys, list, reals, texts := geoKeys{}, d.wholes(tagGeoKeys), d.reals(tagGeoDoubles), d.text(tagGeoText)
	for i := 4; i+4 <= len(list); i += 4 {
		id, home, count, at := uint16(list[i]), tag(list[i+1]), int(uint16(list[i+2])), int(uint16(list[i+3]))
		switch {
		case home == 0:
			keys[id] = geoKey{Code: uint16(at)}
		case home == tagGeoDoubles && at+count <= len(reals):
			keys[id] = geoKey{Reals: reals[at : at+count]}
		case home == tagGeoText && at <= len(texts):
			keys[id] = geoKey{Text: strings.TrimSuffix(texts[at:min(at+count, len(texts))], "|")}
		}
	}
	return keys
}

func (keys geoKeys) system() (s system) {
	const mostKeys = 100
	code := keys[keyProjected].Code
	_, wkt, cited := strings.Cut(keys[keyCitation].Text, esriCitation)
	switch {
	case keys[keyModel].Code == modelGeographic:
		return system{unit: degrees}
	case code != 0 && code != userDefined:
		s = fromEPSG(int(code))
	case cited:
		s = fromWKT(wkt)
	case keys[keyModel].Code == modelProjected && len(keys) < mostKeys:
		if all, err := json.Marshal(keys); err == nil {
			s.name = keysPrefix + string(all)
		}
	}
	switch unit := keys[keyLinearUnit].Code; {
	case s.unit != "" || unit == 0:
	case unit == unitMetre:
		s.unit = metres
	case unit == 9002 || unit == 9003:
		s.unit = "feet"
	default:
		s.unit = fmt.Sprintf("EPSG's unit %d", unit)
	}
	return s
}

var epsgName = regexp.MustCompile(`(?i)^(?:EPSG\s*:*\s*)?(\d{4,5})$`)

// keysOf returns the keys for a system's name, and none for an empty one.
func keysOf(crs string) (keys geoKeys, err error) {
	const longest = 20_000
	crs = strings.TrimSpace(crs)
	var code int
	if match := epsgName.FindStringSubmatch(crs); match != nil {
		code, _ = strconv.Atoi(match[1])
	}
	stored, isKeys := strings.CutPrefix(crs, keysPrefix)
	switch {
	case crs == "":
		return nil, nil
	case code > 0 && code < userDefined && fromEPSG(code).unit != degrees:
		keys = geoKeys{keyModel: {Code: modelProjected}, keyProjected: {Code: uint16(code)}}
	case len(crs) > longest:
	case isKeys:
		if json.Unmarshal([]byte(stored), &keys) != nil {
			keys = nil
		}
	case wktProjected.MatchString(crs):
		keys = geoKeys{keyModel: {Code: userDefined}, keyCitation: {Text: esriCitation + crs}, keyLinearUnit: {Code: unitMetre}}
	}
	if keys == nil {
		return nil, fmt.Errorf("%.40q is no projected coordinate system that a GeoTIFF can name; write one as EPSG:25832, or paste the text of a .prj file", crs)
	}
	keys[keyRasterType] = geoKey{Code: pixelIsArea}
	return keys, nil
}

// CheckCRS reports a coordinate system that cannot be written.
func CheckCRS(crs string) error {
	_, err := keysOf(crs)
	return err
}

// flatten returns the values of the three tags that hold the keys.
func (keys geoKeys) flatten() (list []uint16, reals []float64, texts string) {
	list = []uint16{1, 1, 0, uint16(len(keys))}
	for _, id := range slices.Sorted(maps.Keys(keys)) {
		switch key := keys[id]; {
		case key.Reals != nil:
			list, reals = append(list, id, uint16(tagGeoDoubles), uint16(len(key.Reals)), uint16(len(reals))), append(reals, key.Reals...)
		case key.Text != "":
			list, texts = append(list, id, uint16(tagGeoText), uint16(len(key.Text)+1), uint16(len(texts))), texts+key.Text+"|"
		default:
			list = append(list, id, 0, 1, key.Code)
		}
	}
	return list, reals, texts
}
