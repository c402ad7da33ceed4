package sortie

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/forest/storm"
	"alma/engine/param"
)

func init() { irregular[storm.StormsKind] = (*importer).readStorms }

func (im *importer) readStorms(c *engine.Component, values *element) {
	storms := c.Params.(*storm.Storms)
	for e := range values.child("st_stmScheduledStorms").all("st_stmEvent") {
		least, leastErr := param.ParseReal(e.attribute("min"))
		most, mostErr := param.ParseReal(e.attribute("max"))
		year := im.whole(e.use(), e.attribute("yr"), 0, int64(clock.Longest/clock.Year))
		if !im.report(e, leastErr) || !im.report(e, mostErr) {
			continue
		}
		if year == 0 {
			im.note("A storm scheduled for year 0 never strikes in SORTIE-ND, and is left out.")
			continue
		}
		im.comesFrom(param.RowKey(c.Path()+".scheduled", len(storms.Scheduled), ""), e)
		storms.Scheduled = append(storms.Scheduled, storm.Scheduled{Time: clock.Span(year) * clock.Year, Least: least, Most: most})
	}
	if im.real(values.child("st_stmSineD")) != 0 {
		return
	}
	for name, neutral := range map[string]float64{"st_stmTrendSlopeM": 0, "st_stmTrendInterceptI": 1} {
		if e := values.child(name); e != nil && im.real(e) != neutral {
			e.text = param.FormatReal(neutral)
			im.note("The trend in storms is switched off, because SORTIE-ND ignores it while the sine curve's d is 0.")
		}
	}
}
