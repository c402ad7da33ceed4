package engine_test

import (
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
)

func TestAWrongOrderSaysWhatToMove(t *testing.T) {
	p := enginetest.Open(t, "example:forest")
	p.MoveBehavior(slices.Index(p.Behaviors, p.Behavior("tree-light")), len(p.Behaviors)-1)
	enginetest.Mentions(t, engine.Check(p).Err(), "behavior.adult-growth", "reads light, which nothing above it computes for adults", "Move GLI light above it")
}

func TestAMissingBehaviorSaysWhatToAdd(t *testing.T) {
	p := enginetest.Open(t, "example:forest", "behavior.seedling-light.apply.seedling=Red oak, Sugar maple, Yellow birch, Hemlock, White pine")
	enginetest.Mentions(t, engine.Check(p).Err(), "for seedlings of Beech.", "Add a light behavior")
}

func TestTwoBehaviorsCannotComputeOneMember(t *testing.T) {
	p := enginetest.Open(t, "example:forest", "behavior.tree-light.apply.seedling=Beech")
	enginetest.Mentions(t, engine.Check(p).Err(), "both compute light for seedlings of Beech")
}

func TestReadingLastStepsValueAllowsFeedback(t *testing.T) {
	forage := &engine.Topic{Name: "forage", Maker: "a meadow"}
	p := lasting(clock.Year)
	add(p, "deer", func(s *engine.Setup) { s.ReadsPrevious(forage, engine.Anywhere) }, nil)
	enginetest.Mentions(t, engine.Check(p).Err(), "Add a meadow")
	add(p, "meadow", func(s *engine.Setup) { s.Registers(forage, engine.Anywhere) }, nil)
	enginetest.Must(t, engine.Check(p).Err())
}

func TestAGridOfTheProjectIsAdoptedNotOverwritten(t *testing.T) {
	p := enginetest.Parse(t, `[[grid]]
name = "soil"
cell_width = 50
cell_height = 20
members = [{ name = "depth", type = "float", value = "3" }]`)
	add(p, "roots", func(s *engine.Setup) {
		g := s.Grid("soil", 8)
		if depth := engine.GridMember[float32](s, g, "depth"); g.Columns != 4 || g.Rows != 10 || depth.At(1, 1) != 3 {
			t.Errorf("the grid has %d × %d cells and a depth of %v", g.Columns, g.Rows, depth.At(1, 1))
		}
	}, nil)
	enginetest.Must(t, engine.Check(p).Err())
	add(p, "moles", func(s *engine.Setup) { engine.GridMember[bool](s, s.Grid("soil", 8), "depth") }, nil)
	enginetest.Mentions(t, engine.Check(p).Err(), "behavior.moles", "soil", "depth")
}
