package dispersal

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/pop"
)

// survivingSeeds is what must be settled before seeds become seedlings.
var survivingSeeds = &engine.Topic{Name: "seed survival", Stages: forest.StageNames}

// thinning is the shape of a behavior that lets only some of the seeds live.
type thinning struct {
	rain  *SeedRain
	scope pop.Scope
}

func (b *thinning) attach(s *engine.Setup) {
	forest.Attach(s)
	b.rain, b.scope = engine.Shared[*SeedRain](s), s.Apply
	s.ReadsIfMade(forest.Seeds, s.Apply)
	s.Writes(survivingSeeds, s.Apply)
}
