package vegetation

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"alma/engine/landscape/cover"
)

// Crop is a crop or a kind of wild vegetation.
type Crop struct {
	Name          string  `doc:"The name that rotations and habitats use"`
	Code          int     `doc:"ALMaSS's number for it, or 0" min:"0" max:"65535" default:"0"`
	Curve         int     `doc:"Its growth curve; 0 for no growth" min:"0" max:"9999" default:"0"`
	Plan          string  `doc:"Its plan in the farming; empty for no farm work" optional:"true"`
	Growth        float64 `doc:"Factor on the biomass gained from light" min:"0" max:"10" default:"1"`
	Insects       float64 `doc:"Insect biomass without any plants" min:"-1000" max:"1000" default:"0"`
	InsectsMass   float64 `doc:"Insect biomass per unit of plant biomass" label:"per g" min:"-1000" max:"1000" default:"0.2975"`
	InsectsHeight float64 `doc:"Insect biomass per cm of height" label:"per cm" min:"-1000" max:"1000" default:"0"`
	Patchy        bool    `doc:"It has gaps that birds can use"`
	Organic       bool    `doc:"It gains a fifth less biomass, and takes the organic curve if there is one"`
	C4            bool    `doc:"It uses light best in the warmth, as maize does" key:"c4"`
	Colour        Colour  `doc:"Its colour on the map, such as #d9c36a" default:"#b9d99a"`
}

// Cover says what grows on a habitat.
type Cover struct {
	Habitat cover.Habitat `doc:"The habitat"`
	Crop    string        `doc:"What grows there"`
	Patchy  float64       `doc:"Share of its polygons that are patchy whatever grows there" min:"0" max:"1" default:"0"`
}

// Colour is written as #rrggbb.
type Colour uint32

// MarshalText implements encoding.TextMarshaler.
func (c Colour) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%06x", uint32(c)), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Colour) UnmarshalText(text []byte) error {
	rgb, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(string(text)), "#"))
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf("%.40q is not a colour; write one such as #d9c36a", text)
	}
	*c = Colour(rgb[0])<<16 | Colour(rgb[1])<<8 | Colour(rgb[2])
	return nil
}

func (c Colour) rgba() color.RGBA {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}

// CropOfCode returns the name of the crop that ALMaSS gives a number.
func (b *Vegetation) CropOfCode(code int) (name string, found bool) {
	i := slices.IndexFunc(b.Crops, func(c Crop) bool { return c.Code == code })
	if i < 0 || code == 0 {
		return "", false
	}
	return b.Crops[i].Name, true
}
