package disturbance

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/param"
)

// HarvestKind cuts trees by plan.
var HarvestKind = &engine.Kind{
	Name: "harvest", Title: "Harvest", Family: Family, New: engine.Make[Harvest],
	Doc: "Cuts saplings and adults, and kills seedlings, at planned times and places. Each row is met for each of its species " +
		"apart, and the rows of a step act from the top down. Cut trees leave at once, as stumps and never as snags. " +
		"The grid Harvest Results holds what was cut in the step.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs,
	Checked: "Tree by tree for each target measure, both orders, priorities and snags, and by means over seeds " +
		"for percentages of stems and seedlings.",
	Differences: []string{
		"Trees are taken strictly in order of DBH. SORTIE-ND goes by height within each 8 m cell. Only imported models do that, with by_height_in_cells.",
		"A priority tree that is left standing ends the cut of its own species. In SORTIE-ND it also spares all later species.",
		"Amounts per hectare refer to the true area. SORTIE-ND counts cells cut off by the plot's edge as whole, so the import raises such amounts to match.",
		"A tree on the border of two size ranges counts once in Harvest Results.",
		"A cut dated after the end of the run is allowed, and does not happen.",
	},
	Sortie: []engine.SortieName{{Name: "Harvest", Implies: []string{byHeightInCells}}},
}

// HarvestGrid names the grid of what was cut in the step.
const HarvestGrid = "Harvest Results"

// Harvest is a plan of cuts.
type Harvest struct {
	Cuts []Cut `doc:"A row for each cut and size range, and one for the seedlings that it kills"`
	Queue

	feller
	cutMap *CutMap
}

// Cut is a row of a harvest plan.
type Cut struct {
	Event
	Removal
	Type  CutType    `doc:"Decides the substrate that the cut leaves behind"`
	Order Order      `doc:"From the largest, a tree that would pass the target is skipped. From the smallest, the cut ends as near the target as it can" when:"measure=% of basal area|measure=stems per ha|measure=basal area per ha"`
	First Priorities `doc:"Trees to take before others: a member with its lowest and highest value, as in growth 0 0.5; light 0 20. If one is too large for the target, the others are spared" label:"Take first" optional:"true" when:"measure=% of basal area|measure=stems per ha|measure=basal area per ha"`
}

// CutType says how heavily a cut disturbs the ground.
type CutType uint8

// The types, numbered as in SORTIE-ND's results.
const (
	PartialCut CutType = iota
	GapCut
	ClearCut
)

// Choices implements param.Chooser.
func (CutType) Choices() []string { return []string{"partial", "gap", "clear"} }

// Setup implements engine.Part.
func (b *Harvest) Setup(s *engine.Setup) error {
	if err := b.attach(s, forest.Harvest, HarvestGrid); err != nil {
		return err
	}
	b.cutMap = writeCuts(s, b.results)
	for row, cut := range b.Cuts {
		b.plan(s, "cuts", row, cut)
	}
	s.Finally(b.checkPriorities)
	return nil
}

func (b *Harvest) checkPriorities() error {
	var problems param.Problems
	for row, cut := range b.Cuts {
		for i := 0; i < len(cut.First) && !cut.Measure.ByChance(); i++ {
			_, err := cut.First[i].member(b.trees)
			problems.Add(param.RowKey("cuts", row, "first"), err)
		}
	}
	return problems.Err()
}

// Populate implements engine.Populator.
func (b *Harvest) Populate(*engine.Tick) error {
	b.cutMap.forget()
	return nil
}

// Run implements engine.Behavior.
func (b *Harvest) Run(t *engine.Tick) error { return b.fellDue(t, b.Queue, b.cutMap.mark) }
