package climate

const months = 12

// Radiation is the sun's energy on the plot in each month.
type Radiation struct {
	January   float64 `doc:"Global radiation in January" unit:"cal/cm²" min:"0" default:"4000" sortie:"sc_ciJanRad"`
	February  float64 `doc:"Global radiation in February" unit:"cal/cm²" min:"0" default:"6000" sortie:"sc_ciFebRad"`
	March     float64 `doc:"Global radiation in March" unit:"cal/cm²" min:"0" default:"9000" sortie:"sc_ciMarRad"`
	April     float64 `doc:"Global radiation in April" unit:"cal/cm²" min:"0" default:"12000" sortie:"sc_ciAprRad"`
	May       float64 `doc:"Global radiation in May" unit:"cal/cm²" min:"0" default:"14000" sortie:"sc_ciMayRad"`
	June      float64 `doc:"Global radiation in June" unit:"cal/cm²" min:"0" default:"15000" sortie:"sc_ciJunRad"`
	July      float64 `doc:"Global radiation in July" unit:"cal/cm²" min:"0" default:"15000" sortie:"sc_ciJulRad"`
	August    float64 `doc:"Global radiation in August" unit:"cal/cm²" min:"0" default:"13000" sortie:"sc_ciAugRad"`
	September float64 `doc:"Global radiation in September" unit:"cal/cm²" min:"0" default:"10000" sortie:"sc_ciSepRad"`
	October   float64 `doc:"Global radiation in October" unit:"cal/cm²" min:"0" default:"7000" sortie:"sc_ciOctRad"`
	November  float64 `doc:"Global radiation in November" unit:"cal/cm²" min:"0" default:"4000" sortie:"sc_ciNovRad"`
	December  float64 `doc:"Global radiation in December" unit:"cal/cm²" min:"0" default:"3000" sortie:"sc_ciDecRad"`
}

func (r *Radiation) byMonth() [months]float64 {
	return [...]float64{
		r.January, r.February, r.March, r.April, r.May, r.June,
		r.July, r.August, r.September, r.October, r.November, r.December,
	}
}

// evapotranspiration returns a month's potential loss of water, in mm.
func evapotranspiration(celsius, radiation float64) float64 {
	if celsius <= 0 {
		return 0
	}
	return 0.013 * celsius / (celsius + 15) * (radiation + 50)
}

// waterBalance follows the soil's water through a calendar year that starts with a full store.
func waterBalance(year *[months]*Month, radiation [months]float64, storage float64) (seasonal, deficit float64) {
	seasonal, soil := storage, storage
	for i, month := range year {
		demand := evapotranspiration(month.Temperature, radiation[i])
		seasonal += min(demand, month.Precipitation)
		soil += month.Precipitation - demand
		if soil < 0 && i > 0 { // SORTIE-ND takes January's demand as always met
			deficit -= soil
		}
		soil = min(max(soil, 0), storage)
	}
	return seasonal, deficit
}
