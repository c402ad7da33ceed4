package vegetation

import (
	"math"
	"time"

	"alma/engine/landscape"
)

// Days of the year on which the rules change.
const (
	firstOfMarch    = 59
	firstOfNovember = 304
)

// insectSeason scales insect biomass, by month.
var insectSeason = [12]float64{0.1, 0.1, 0.15, 0.25, 0.75, 1, 1, 1, 0.9, 0.75, 0.25, 0.1}

// season is what a day means to every plant.
type season struct {
	day     int
	degrees float64
	// light is the g of dry matter that a closed canopy gains per m², and lightC4 that of maize.
	light, lightC4       float64
	insects, insectScale float64
	weeds                *curve
}

func (p *Plants) season(date landscape.Date) season {
	const commonYear = 2001
	weather, day := p.land.Weather(date), date.DayOfYear()
	month := time.Date(commonYear, time.January, 1+day, 0, 0, 0, 0, time.UTC).Month()
	warmth := math.Floor(weather.Temperature + 0.5)
	return season{
		day: day, degrees: max(0, weather.Temperature),
		light:   weather.Radiation * 1.4 * plateau(warmth, 4, 9, 25, 35),
		lightC4: weather.Radiation * 1.7 * plateau(warmth, 8, 15, 35, 45),
		insects: insectSeason[month-1], insectScale: p.Table.InsectScale, weeds: p.weeds,
	}
}

// plateau rises from 0 to 1, stays there and falls again.
func plateau(x, rises, full, falls, none float64) float64 {
	return max(0, min(1, (x-rises)/(full-rises), (none-x)/(none-falls)))
}
