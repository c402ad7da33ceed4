package farm

import "alma/engine/landscape"

// Task is a row of a crop's plan.
type Task struct {
	Plan      string              `doc:"The plan that the row belongs to"`
	Operation landscape.Operation `doc:"What is done"`
	Year      int                 `doc:"The year in which the window opens: 0 for the crop's own, -1 for the autumn before" min:"-1" max:"100" default:"0"`
	From      Day                 `doc:"First day of the window, such as 15 Apr" default:"1 Apr"`
	To        Day                 `doc:"Last day of the window; grazing lasts until then" default:"30 Apr"`
	Share     float64             `doc:"Share of the fields that get it" min:"0" max:"1" default:"1"`
	On        Fields              `doc:"Which fields it is for"`
	Rate      float64             `doc:"For a spray, the part of the pesticide's full rate" min:"0" max:"1000" default:"1"`
}

// Fields says which fields a task is for.
type Fields uint8

// The choices. SameFields and OtherFields refer to the plan's row above.
const (
	AllFields Fields = iota
	Sand
	Clay
	StockFarms
	PlantFarms
	SameFields
	OtherFields
)

// Choices implements param.Chooser.
func (Fields) Choices() []string {
	return []string{"all", "sand", "clay", "stock farms", "plant farms", "same as above", "the others"}
}
