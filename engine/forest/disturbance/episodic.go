package disturbance

import (
	"alma/engine"
	"alma/engine/forest"
	"alma/engine/space"
)

// EpisodicMortalityKind kills trees in planned outbreaks.
var EpisodicMortalityKind = &engine.Kind{
	Name: "episodic-mortality", Title: "Episodic mortality", Family: Family, New: engine.Make[EpisodicMortality],
	Doc: "Kills trees by disease at planned times and places, as an outbreak would. Each row is met for each of its species " +
		"apart, largest trees first. They die at once, and adults become snags if any behavior is applied to snags. " +
		"The grid Mortality Episode Results holds the step's deaths.",
	Source:  "SORTIE-ND user manual",
	Needs:   forest.Needs,
	Checked: "Tree by tree for each target measure, and by means over seeds for percentages of stems and seedlings.",
	Differences: []string{
		"Order, area and dates differ from SORTIE-ND as they do for Harvest.",
	},
	Sortie: []engine.SortieName{{Name: "EpisodicMortality", Implies: []string{byHeightInCells}}},
}

// EpisodeGrid names the grid of an episode's deaths.
const EpisodeGrid = "Mortality Episode Results"

// EpisodicMortality is a plan of outbreaks.
type EpisodicMortality struct {
	Episodes []Episode `doc:"A row for each outbreak and size range, and one for the seedlings that it kills"`
	Queue

	feller
}

// Episode is a row of a plan of outbreaks.
type Episode struct {
	Event
	Removal
}

// Setup implements engine.Part.
func (b *EpisodicMortality) Setup(s *engine.Setup) error {
	for row, e := range b.Episodes {
		b.plan(s, "episodes", row, Cut{Event: e.Event, Removal: e.Removal})
	}
	return b.attach(s, forest.Disease, EpisodeGrid)
}

// Run implements engine.Behavior.
func (b *EpisodicMortality) Run(t *engine.Tick) error {
	return b.fellDue(t, b.Queue, func(*felling, *space.Region) {})
}
