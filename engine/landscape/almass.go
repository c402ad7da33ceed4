package landscape

import (
	"errors"

	"alma/engine/landscape/cover"
)

// ALMaSS describes a map in ALMaSS's files.
type ALMaSS struct{}

func (ALMaSS) load() (*cover.Map, error) { return nil, errors.ErrUnsupported }
