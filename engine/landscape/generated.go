package landscape

import (
	"math"

	"alma/engine"
	"alma/engine/files"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/generate"
)

// Generated describes a map that is made up to fill the site.
type Generated struct{ generate.Farmland }

type generatedKey struct {
	generate.Farmland
	width, height int
}

var generatedMaps files.Cache[generatedKey, cover.Map]

func (g Generated) load(site *engine.Site) (*cover.Map, error) {
	key := generatedKey{g.Farmland, int(math.Round(site.Width)), int(math.Round(site.Height))}
	return generatedMaps.Get(key, nil, func() (*cover.Map, error) { return g.Make(key.width, key.height) })
}
