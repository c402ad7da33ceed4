package farm

import (
	"fmt"
	"strings"

	"alma/engine/param"
)

// The preset rotations that ALMaSS has built in, as its farm types 0, 1 and 2.
const (
	ConventionalCattle = "cattle"
	ConventionalPig    = "pig"
	ConventionalPlant  = "plant"
)

// Rotation is a type of farm.
type Rotation struct {
	Name      string      `doc:"The name that farms use"`
	Crops     param.Names `doc:"The crops in their order, with commas between them"`
	Stock     bool        `doc:"The farm keeps animals, and so spreads slurry and manure"`
	Intensity int         `doc:"0 normal, 1 extensive, 2 very extensive" min:"0" max:"2" default:"0"`
	Permanent Shares      `doc:"Crops outside the rotation with their percentage of the fields' area, such as PermanentSetAside 10" optional:"true"`
}

// Farm gives a farm of the map its rotation.
type Farm struct {
	Number   int    `doc:"The farm's number on the map" min:"0" max:"2147483647" default:"0"`
	Rotation string `doc:"The name of its rotation"`
}

// Share is a crop's part of a farm's fields.
type Share struct {
	Crop    string
	Percent float64
}

// Shares is written as "PermanentSetAside 10, PermanentGrassGrazed 5".
type Shares []Share

// MarshalText implements encoding.TextMarshaler.
func (s Shares) MarshalText() ([]byte, error) {
	var items param.Names
	for _, share := range s {
		items = append(items, share.Crop+" "+param.FormatReal(share.Percent))
	}
	return items.MarshalText()
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Shares) UnmarshalText(text []byte) error {
	var (
		items  param.Names
		shares Shares
		total  float64
	)
	_ = items.UnmarshalText(text) // any text is a list of names
	for _, item := range items {
		item = strings.TrimRight(item, "% ")
		space := strings.LastIndex(item, " ")
		percent, err := param.ParseReal(item[space+1:])
		if space < 0 || err != nil || percent < 0 {
			return fmt.Errorf("%.60q is not a crop and a percentage; write such as PermanentSetAside 7.5", item)
		}
		shares, total = append(shares, Share{strings.TrimSpace(item[:space]), percent}), total+percent
	}
	if total > 100 {
		return fmt.Errorf("the percentages add up to %v; keep them to 100", total)
	}
	*s = shares
	return nil
}
