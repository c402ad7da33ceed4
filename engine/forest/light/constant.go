package light

import (
	"alma/engine"
	"alma/engine/forest"
)

// ConstantKind gives every tree the same light.
var ConstantKind = &engine.Kind{
	Name: "constant-light", Title: "Constant light", Family: Family, New: engine.Make[Constant],
	Doc:    "Gives every tree the same gap light index (GLI), whatever stands around it.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Standing, forest.Living),
	Checked: "Tree by tree on a reference stand.",
	Sortie:  []engine.SortieName{{Name: "ConstantGLI"}},
}

// Constant is light that does not vary.
type Constant struct {
	GLI float64 `doc:"The gap light index of every tree" unit:"%" min:"0" max:"100" default:"100" sortie:"li_constGLI"`

	trees *forest.Trees
	lit
}

// Setup implements engine.Part.
func (b *Constant) Setup(s *engine.Setup) error {
	b.trees, b.lit = forest.Attach(s), lightFor(s)
	return nil
}

// Run implements engine.Behavior.
func (b *Constant) Run(t *engine.Tick) error {
	return b.trees.Each(t.Pool, b.scope, func(row int) error {
		b.light.Set(row, b.GLI)
		return nil
	})
}
