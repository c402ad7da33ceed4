package sortieout

import (
	"alma/engine"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/space"
)

// maxSubplots is set above real use.
const maxSubplots = 1000

// Subplot is a part of the plot that is also recorded on its own.
type Subplot struct {
	Name string     `doc:"The subplot's name" default:"subplot"`
	Area space.Area `doc:"Its rectangles; empty for the whole plot" unit:"m" optional:"true"`
}

func regionsOf(s *engine.Setup, subplots []Subplot) []*space.Region {
	if len(subplots) > maxSubplots {
		s.Note(param.Problemf("subplots", "there are %d and the limit is %d", len(subplots), maxSubplots))
		return nil
	}
	regions := make([]*space.Region, len(subplots))
	for i, subplot := range subplots {
		var err error
		if key := param.RowKey("subplots", i, "area"); len(subplot.Area.Clipped(s.Plot)) == 0 {
			s.Note(param.Problemf(key, "it lies outside the plot; move it or remove the subplot"))
		} else if regions[i], err = space.NewRegion(subplot.Area, s.Plot); err != nil {
			s.Note(param.Problemf(key, "%v", err))
		}
	}
	return regions
}

// holds reports whether a tree stands in a region. Nil stands for the whole plot.
func holds(r *space.Region, trees *pop.Table, row int) bool {
	return r == nil || r.Contains(trees.X.At(row), trees.Y.At(row))
}
