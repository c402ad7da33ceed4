package light

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/pop"
	"alma/engine/space"
)

// GLIKind takes a photograph from each tree.
var GLIKind = &engine.Kind{
	Name: "gli-light", Title: "GLI light", Family: Family, New: engine.Make[GLI], Source: source,
	Doc: "Takes a fisheye photograph from each tree. Its gap light index (GLI) is the percentage of the " +
		"growing season's light that passes the crowns of its taller neighbours.",
	Needs: needs, Targets: forest.Targets(forest.Standing, pop.Only(forest.Sapling, forest.Adult)),
	Checked: "Tree by tree on eight reference stands.",
	Differences: []string{
		"With an odd number of sectors every sector has a ray of its own; the original leaves the last unset.",
	},
	Sortie: []engine.SortieName{{Name: "GLILight"}},
}

// GLI is light at each tree.
type GLI struct {
	TakenAt PhotoHeight `doc:"Where in a living crown the photograph is taken; a seedling's is always at its top" label:"Photograph at" default:"crown top" sortie:"li_heightOfFishEyePhoto?"`
	Fisheye

	survey
}

// PhotoHeight chooses where a photograph is taken.
type PhotoHeight uint8

// The heights, in the order of SORTIE-ND's codes.
const (
	MidCrown PhotoHeight = iota
	CrownTop
)

// Choices implements param.Chooser.
func (PhotoHeight) Choices() []string { return []string{"mid-crown", "crown top"} }

// Setup implements engine.Part.
func (b *GLI) Setup(s *engine.Setup) error {
	b.attach(s, &b.Fisheye)
	return nil
}

// Run implements engine.Behavior.
func (b *GLI) Run(t *engine.Tick) error {
	trees := b.trees
	crowns, err := trees.Crowns(t.Pool)
	if err != nil {
		return err
	}
	b.points = b.points[:0]
	for row, height := range trees.Height.V {
		if !trees.Active(b.scope, row) {
			continue
		}
		if b.TakenAt == MidCrown && trees.Stage.V[row] != forest.Snag {
			height -= crowns[row].Depth / 2
		}
		b.points = append(b.points, space.Entry{X: trees.X.V[row], Y: trees.Y.V[row], Height: height, Row: int32(row)})
	}
	return b.photograph(t.Pool, b.light.V, true)
}
