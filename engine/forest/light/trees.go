package light

import (
	"alma/engine"
	"alma/engine/column"
	"alma/engine/forest"
	"alma/engine/pop"
	"alma/engine/sched"
	"alma/engine/space"
)

// lit is the trees that a behavior gives their light.
type lit struct {
	scope pop.Scope
	light column.Real
}

func lightFor(s *engine.Setup) lit { return lit{s.Apply, forest.Attach(s).Computes(s, forest.Light)} }

// PhotoHeight chooses where a photograph is taken.
type PhotoHeight uint8

// The heights, in the order of SORTIE-ND's codes.
const (
	MidCrown PhotoHeight = iota
	CrownTop
)

// Choices implements param.Chooser.
func (PhotoHeight) Choices() []string { return []string{"mid-crown", "crown top"} }

// points lists where the trees of a scope take their photographs.
func (h PhotoHeight) points(pool sched.Pool, trees *forest.Trees, scope pop.Scope, list []space.Entry) ([]space.Entry, error) {
	crowns, err := trees.Crowns(pool)
	if err != nil {
		return nil, err
	}
	for row, height := range trees.Height.V {
		if !trees.Active(scope, row) {
			continue
		}
		if h == MidCrown && trees.Stage.V[row] != forest.Snag {
			height -= crowns[row].Depth / 2
		}
		list = append(list, space.Entry{X: trees.X.V[row], Y: trees.Y.V[row], Height: height, Row: int32(row)})
	}
	return list, nil
}
