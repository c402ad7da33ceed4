package vegetation

// Phase is a stretch of a plant's year, in which day-degrees count from 0. The order is that of
// ALMaSS's curve files.
type Phase uint8

// The phases.
const (
	January Phase = iota
	Sown
	March
	FirstCut
	SecondCut
	phases
)

// Choices implements param.Chooser.
func (Phase) Choices() []string {
	return []string{"January", "sown", "March", "first cut", "second cut"}
}

// StartValues stands for the day-degrees of a row that gives the values on entering a phase.
const StartValues = -1

// CurveRow is a row of a growth curve, as in ALMaSS's curve files. Those end a phase with a row
// at 99999, which is left out here. Within a curve and phase the day-degrees must rise.
type CurveRow struct {
	Curve         int     `doc:"The curve's number; an organic crop takes the one 100 higher if there is one" min:"0" max:"9999" default:"1"`
	Phase         Phase   `doc:"From 1 January, sowing, 1 March, harvest or the first cut, or a later cut"`
	From          float64 `doc:"Day-degrees from which the slopes hold; -1 gives start values instead" unit:"°C day" min:"-1" default:"0"`
	LeafArea      float64 `doc:"Total leaf area index: its change per day-degree, or its start value" min:"-1000" max:"1000" default:"0"`
	GreenLeafArea float64 `doc:"Green leaf area index, likewise" key:"green" label:"Green" min:"-1000" max:"1000" default:"0"`
	Height        float64 `doc:"Height, likewise" unit:"cm" min:"-10000" max:"10000" default:"0"`
}
