package farm

import (
	"alma/engine/landscape"
	"alma/engine/landscape/vegetation"
	"alma/engine/param"
)

// Sets of operations that the rules tell apart.
var (
	// sprays need calm weather and spare the unsprayed margins.
	sprays = landscape.Only(landscape.Herbicide, landscape.Fungicide, landscape.Insecticide, landscape.GrowthRegulator, landscape.Product)
	// synthetic ones are left out on organic crops.
	synthetic = sprays | landscape.Only(landscape.Fertilise)
	// grazing goes on through its window, as long as the cattle find enough to eat.
	cattle  = landscape.Only(landscape.Graze, landscape.GrazeLightly)
	grazing = cattle | landscape.Only(landscape.GrazePigs)
	// seedbed work is done late, and not dropped, if the crop before ends after its window.
	seedbed = landscape.Only(landscape.Plough, landscape.Harrow, landscape.Sow)
)

// Effect says what weather an operation waits for and what it does.
type Effect struct {
	Operation landscape.Operation `doc:"The operation"`
	Dry       int                 `doc:"Days without rain that it waits for, its own included" unit:"days" min:"0" max:"30" default:"1"`
	vegetation.Impact
}

// effects has a place for each operation.
type effects []Effect

func (e *effects) read(rows []Effect) error {
	var (
		problems param.Problems
		listed   landscape.Operations
	)
	*e = make(effects, len(landscape.Plough.Choices()))
	for o := range *e {
		param.Bind(&(*e)[o], "", nil).Reset()
	}
	for i, row := range rows {
		if listed.Has(row.Operation) {
			problems = append(problems, param.Problemf(param.RowKey("effects", i, "operation"), "%v is listed twice; remove one row", row.Operation))
		}
		(*e)[row.Operation], listed = row, listed|landscape.Only(row.Operation)
	}
	return problems.Err()
}

// fitFor returns the operations that a day's weather allows.
func (e effects) fitFor(land *landscape.Land, date landscape.Date) (fit landscape.Operations) {
	const sprayingWind, longestWait = 4.5, 30
	dry := 0
	for dry < longestWait && !land.Weather(date-landscape.Date(dry)).Raining() {
		dry++
	}
	for o := range e {
		if e[o].Dry <= dry {
			fit |= landscape.Only(landscape.Operation(o))
		}
	}
	if land.Weather(date).Wind >= sprayingWind {
		fit &^= sprays
	}
	return fit
}
