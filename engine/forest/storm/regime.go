package storm

import (
	"math"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/param"
)

// ReturnIntervals holds the mean years between storms of each tenth of the scale of severity.
type ReturnIntervals struct {
	Class1  float64 `doc:"Between storms of severity 0 to 0.1; 0 for none" key:"class_1" label:"Severity 0–0.1" unit:"years" min:"0" default:"0" sortie:"st_s1ReturnInterval"`
	Class2  float64 `doc:"Between storms of severity 0.1 to 0.2; 0 for none" key:"class_2" label:"Severity 0.1–0.2" unit:"years" min:"0" default:"50" sortie:"st_s2ReturnInterval"`
	Class3  float64 `doc:"Between storms of severity 0.2 to 0.3; 0 for none" key:"class_3" label:"Severity 0.2–0.3" unit:"years" min:"0" default:"0" sortie:"st_s3ReturnInterval"`
	Class4  float64 `doc:"Between storms of severity 0.3 to 0.4; 0 for none" key:"class_4" label:"Severity 0.3–0.4" unit:"years" min:"0" default:"0" sortie:"st_s4ReturnInterval"`
	Class5  float64 `doc:"Between storms of severity 0.4 to 0.5; 0 for none" key:"class_5" label:"Severity 0.4–0.5" unit:"years" min:"0" default:"0" sortie:"st_s5ReturnInterval"`
	Class6  float64 `doc:"Between storms of severity 0.5 to 0.6; 0 for none" key:"class_6" label:"Severity 0.5–0.6" unit:"years" min:"0" default:"200" sortie:"st_s6ReturnInterval"`
	Class7  float64 `doc:"Between storms of severity 0.6 to 0.7; 0 for none" key:"class_7" label:"Severity 0.6–0.7" unit:"years" min:"0" default:"0" sortie:"st_s7ReturnInterval"`
	Class8  float64 `doc:"Between storms of severity 0.7 to 0.8; 0 for none" key:"class_8" label:"Severity 0.7–0.8" unit:"years" min:"0" default:"0" sortie:"st_s8ReturnInterval"`
	Class9  float64 `doc:"Between storms of severity 0.8 to 0.9; 0 for none" key:"class_9" label:"Severity 0.8–0.9" unit:"years" min:"0" default:"0" sortie:"st_s9ReturnInterval"`
	Class10 float64 `doc:"Between storms of severity 0.9 to 1; 0 for none" key:"class_10" label:"Severity 0.9–1" unit:"years" min:"0" default:"0" sortie:"st_s10ReturnInterval"`
}

func (r *ReturnIntervals) byClass() []float64 {
	return []float64{r.Class1, r.Class2, r.Class3, r.Class4, r.Class5, r.Class6, r.Class7, r.Class8, r.Class9, r.Class10}
}

// Cycle multiplies the chance of a storm by d sin(π (x − g) / 2f) + m x + i, where x is 4 × years / period.
type Cycle struct {
	Period    float64 `doc:"Period of the cycle in sea surface temperature" unit:"years" default:"40" sortie:"st_stmSSTPeriod?"`
	Amplitude float64 `doc:"d: height of the wave; 0 for none" default:"0" sortie:"st_stmSineD?"`
	Stretch   float64 `doc:"f: length of the wave, in periods" default:"1" sortie:"st_stmSineF?"`
	Delay     float64 `doc:"g: where the wave starts, in quarters of a period" default:"0" sortie:"st_stmSineG?"`
	Slope     float64 `doc:"m: rise of the trend in a quarter of a period" default:"0" sortie:"st_stmTrendSlopeM?"`
	Intercept float64 `doc:"i: the trend at the start" default:"1" sortie:"st_stmTrendInterceptI?"`
}

func (c *Cycle) check() error {
	switch {
	case c.Period == 0 && (c.Amplitude != 0 || c.Slope != 0):
		return param.Problemf("cycle.period", "a wave or a trend needs a period other than 0; enter one")
	case c.Stretch == 0 && c.Amplitude != 0:
		return param.Problemf("cycle.stretch", "a wave cannot have the length 0; enter 1 for one wave in each period")
	}
	return nil
}

func (c *Cycle) at(years float64) float64 {
	factor, x := c.Intercept, 4*years/c.Period
	if c.Slope != 0 {
		factor += c.Slope * x
	}
	if c.Amplitude != 0 {
		factor += c.Amplitude * math.Sin(math.Pi*(x-c.Delay)/(2*c.Stretch))
	}
	return factor
}

// Scheduled is a storm at a planned time.
type Scheduled struct {
	Time  clock.Span `doc:"Time since the start. The storm falls in the forest step that reaches it" default:"10 years"`
	Least float64    `doc:"Its severity is drawn between this and the next" label:"Least severity" min:"0" max:"1" default:"0.5"`
	Most  float64    `doc:"Its greatest possible severity" label:"Greatest severity" min:"0" max:"1" default:"0.5"`
}

// draw returns the severity of each of the step's storms.
func (b *Storms) draw(t *engine.Tick) (severities []float64) {
	for i, storm := range b.Scheduled {
		if max(1, (storm.Time+t.Period-1)/t.Period) == t.Now/t.Period {
			draws := t.Random.Named("scheduled").Stream(uint64(i))
			severities = append(severities, draws.Between(storm.Least, storm.Most))
		}
	}
	intervals, frequency := b.ReturnInterval.byClass(), b.Cycle.at(t.Now.Years())
	for class, interval := range intervals {
		draws := t.Random.Named("regime").Stream(uint64(class))
		for range t.Period / clock.Year {
			if interval > 0 && draws.Chance(frequency/interval) {
				severities = append(severities, (float64(class)+draws.Float())/float64(len(intervals)))
			}
		}
	}
	return severities
}
