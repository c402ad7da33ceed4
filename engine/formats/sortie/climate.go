package sortie

import (
	"iter"
	"maps"
	"slices"

	"alma/engine"
	"alma/engine/forest/climate"
	"alma/engine/param"
)

func init() { irregular[climate.RecordsKind] = (*importer).readClimateRecords }

func (im *importer) readClimateRecords(c *engine.Component, values *element) {
	records := c.Params.(*climate.Records)
	type date struct{ year, month int }
	temperatures, rains := map[date]*element{}, map[date]*element{}
	for month, name := range climate.MonthName(0).Choices() {
		for year, e := range im.byYear(im.required(values, "sc_ciMonthlyTemp"+name[:3])) {
			temperatures[date{year, month}] = e
		}
		for year, e := range im.byYear(im.required(values, "sc_ciMonthlyPpt"+name[:3])) {
			rains[date{year, month}] = e
		}
	}
	all := maps.Clone(temperatures)
	maps.Copy(all, rains)
	for _, d := range slices.SortedFunc(maps.Keys(all), func(a, b date) int { return (a.year-b.year)*12 + a.month - b.month }) {
		if temperatures[d] == nil || rains[d] == nil {
			im.fail(all[d], "this month has only one of temperature and precipitation; add the other")
		}
		im.comesFrom(param.RowKey(c.Path()+".weather", len(records.Weather), ""), all[d])
		records.Weather = append(records.Weather, climate.Month{
			Year: d.year, Month: climate.MonthName(d.month), Temperature: im.real(temperatures[d]), Precipitation: im.real(rains[d]),
		})
	}
	if len(all) == 0 {
		im.fail(values, "it holds no monthly weather; add a value for each month of each step")
	}
	for year, e := range im.byYear(values.child("sc_ciNDep")) {
		if year > 0 {
			im.comesFrom(param.RowKey(c.Path()+".nitrogen", len(records.Nitrogen), ""), e)
			records.Nitrogen = append(records.Nitrogen, climate.Deposition{Year: year, Deposition: im.real(e)})
		}
	}
}

// byYear yields the values of a series with the year in which each one's step begins.
func (im *importer) byYear(series *element) iter.Seq2[int, *element] {
	const farthest = 1_000_000
	return func(yield func(int, *element) bool) {
		for i := 0; series != nil && i < len(series.children); i++ {
			e := series.use().children[i]
			step := im.whole(e, e.attribute("ts"), -farthest, farthest)
			if step > 0 {
				step--
			} else if step == 0 {
				im.fail(e, "there is no step 0; the one before 1 is -1")
			}
			if !yield(climate.FirstYear(int(step), im.stand.Step), e) {
				return
			}
		}
	}
}
