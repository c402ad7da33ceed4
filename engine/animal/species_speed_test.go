package animal_test

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"alma/engine/enginetest"
	"alma/engine/param"
)

// founders holds each example's key for its first animals.
var founders = [][2]string{
	{"beetle", "beetle.adults"}, {"hare", "hare.hares"}, {"ladybird", "ladybird.adults"}, {"newt", "newt.newts"},
	{"people", "hare.hares"}, {"roe-deer", "roe-deer.density"}, {"skylark", "skylark.birds"}, {"spider", "spider.spiders"},
}

// BenchmarkSpecies runs a year of each example on one thread: as it is, on ten times the land, on a
// strip of that size, and with ten times the animals on the same land.
func BenchmarkSpecies(b *testing.B) {
	for _, pair := range founders {
		example, key := "example:"+pair[0], "behavior."+pair[1]
		p := enginetest.Open(b, example)
		cells, err := p.Find(key)
		enginetest.Must(b, err)
		count, err := param.ParseReal(cells[0].Text())
		enginetest.Must(b, err)
		sized := func(width, height float64) []string {
			settings := []string{fmt.Sprint("site.width=", math.Round(width)), fmt.Sprint("site.height=", math.Round(height))}
			if pair[0] != "roe-deer" { // which are given by the km²
				settings = append(settings, fmt.Sprintf("%s=%.0f", key, count*width*height/(p.Site.Width*p.Site.Height)))
			}
			return settings
		}
		area := 10 * p.Site.Width * p.Site.Height
		breadth := max(200, area/50_000)
		for _, layout := range []struct {
			name     string
			settings []string
		}{
			{"ordinary", nil}, {"ten times", sized(math.Sqrt(area), math.Sqrt(area))},
			{"thin", sized(area/breadth, breadth)}, {"crowded", []string{fmt.Sprintf("%s=%.0f", key, 10*count)}},
		} {
			b.Run(pair[0]+"/"+layout.name, func(b *testing.B) { timeYear(b, example, layout.settings) })
		}
	}
}

func timeYear(b *testing.B, example string, settings []string) {
	p := enginetest.Open(b, example, append(settings, "run.length=1 year")...)
	var agentDays, allocated float64
	var before, after runtime.MemStats
	for b.Loop() {
		sim := enginetest.Start(b, p, 1)
		runtime.ReadMemStats(&before)
		for !sim.Done() {
			enginetest.Must(b, sim.Step(b.Context()))
			for _, population := range sim.Populations() {
				agentDays += float64(population.Individuals().Len()) * sim.StepLength().Days()
			}
		}
		runtime.ReadMemStats(&after)
		allocated = float64(after.Mallocs-before.Mallocs) / float64(sim.Steps())
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/agentDays, "ns/agent-day")
	b.ReportMetric(allocated, "allocs/step")
}
