package landscape

import (
	"errors"

	"alma/engine/landscape/cover"
)

// GIS describes a map in a GIS file.
type GIS struct{}

func (GIS) load() (*cover.Map, error) { return nil, errors.ErrUnsupported }
