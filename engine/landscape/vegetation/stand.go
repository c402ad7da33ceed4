package vegetation

import (
	"alma/engine/detmath"
	"alma/engine/landscape/meteo"
	"alma/engine/random"
	"alma/engine/state"
)

// stand is the vegetation of one polygon, or of all the wild polygons of one kind. A large map's
// day is spent waiting for memory, so it is kept small.
type stand struct {
	size
	sum                     float64
	biomass, weeds, insects float64
	// grown is all the biomass ever gained, and grownAtCut its value at the last cut.
	grown, grownAtCut float64
	// vigour scales the curve.
	vigour float64
	// These count days down.
	recovery, weedPause, tramlines uint16
	crop                           uint16
	phase                          Phase
	wintering                      bool
	// weediness scales the weeds. It is 0 off the farms, and above 1 on extensive ones.
	weediness uint8

	// These only save time.
	stretch, weedStretch uint16
}

func (s *stand) walk(c *state.Codec) {
	for _, v := range [...]*float64{&s.leaf, &s.green, &s.height, &s.sum, &s.biomass, &s.weeds, &s.insects, &s.grown, &s.grownAtCut, &s.vigour} {
		state.Value(c, v)
	}
	for _, v := range [...]*uint16{&s.recovery, &s.weedPause, &s.tramlines} {
		state.Value(c, v)
	}
	state.Value(c, &s.crop)
	state.Value(c, &s.phase)
	state.Value(c, &s.wintering)
	state.Value(c, &s.weediness)
	if c.Restoring() {
		s.stretch, s.weedStretch = 0, 0
	}
}

// enter begins a phase. The day counts towards its sum, though nothing grows by it.
func (s *stand) enter(phase Phase, k *kind, today *season) {
	if c := &k.curve[phase]; c.hasStart && (phase != January || c.start.height < s.height) {
		s.size = c.start
	}
	s.phase, s.sum, s.wintering, s.stretch, s.weedStretch = phase, today.degrees, false, 0, 0
}

// newYear is for 1 January, before the day's growth.
func (s *stand) newYear(k *kind, today *season, r *random.Stream, heading *size) {
	s.enter(January, k, today)
	if c := &today.weeds[January]; c.hasStart {
		s.weeds = min(s.weeds, c.start.leaf)
	}
	if k.Curve != 0 && !k.curve[January].grows() {
		*heading = s.winter(k, today.day, r)
	}
}

// winter heads in a straight line for the start of the next phase, and returns the daily change.
func (s *stand) winter(k *kind, day int, r *random.Stream) size {
	next, days := &k.curve[March], firstOfMarch-day
	if day >= firstOfMarch {
		next, days = &k.curve[January], meteo.DaysInYear+1-day
	}
	goal := size{leaf: 1.08, green: 1.08 / 4, height: 1.08 / 4 * 16}.times(r.Between(0.9, 1.1))
	if next.hasStart {
		goal = next.start.times(r.Between(0.8, 1.2))
	}
	s.wintering = true
	return goal.plus(s.size, -1).times(1 / float64(days))
}

// grow takes one day.
func (s *stand) grow(k *kind, today *season, heading *size) {
	const rounding = 1e-5 // by which curve files' two leaf areas differ where they are meant to be equal
	s.tramlines, s.weedPause = max(1, s.tramlines)-1, max(1, s.weedPause)-1
	if s.wintering {
		s.size = s.plus(*heading, 1)
	} else if today.degrees > 0 {
		from := s.sum
		s.sum += today.degrees
		s.size = s.plus(k.curve[s.phase].change(from, s.sum, &s.stretch), s.vigour)
		if s.weediness > 0 && s.weedPause == 0 {
			s.weeds = atLeast(0, s.weeds+float64(s.weediness)*today.weeds[s.phase].change(from, s.sum, &s.weedStretch).leaf)
		}
	}
	s.size = size{atLeast(0, s.leaf), atLeast(0, s.green), atLeast(0, s.height)}
	if s.leaf < s.green-rounding {
		s.leaf = 1.1 * s.green
	} else if s.leaf < s.green {
		s.green = s.leaf
	}
}

func (s *stand) gain(k *kind, today *season) {
	const extinction, extensiveGrowth = 0.4, 0.8
	light := today.light
	if k.C4 {
		light = today.lightC4
	}
	if light == 0 || s.green == 0 {
		return
	}
	gained := (1 - detmath.Exp(-extinction*s.green)) * light * k.growth
	if s.weediness > 1 {
		gained *= extensiveGrowth
	}
	s.biomass += gained
	s.grown += gained
}

func (s *stand) greenBiomass() float64 {
	if s.leaf == 0 {
		return 0
	}
	return s.biomass * s.green / s.leaf
}

// feedInsects sets them by the plants, or lets them climb back after an insecticide.
func (s *stand) feedInsects(k *kind, today *season, green float64) {
	const deadShare, fewest, climbingDays = 0.1, 0.05, 21
	food := green + deadShare*(s.biomass-green) + s.weeds
	usual := today.insectScale * atLeast(fewest, today.insects*(k.Insects+k.InsectsMass*food+k.InsectsHeight*s.height))
	if s.recovery == 0 {
		s.insects = usual
		return
	}
	if s.recovery < climbingDays {
		s.insects += (usual - s.insects) / float64(s.recovery)
	}
	s.recovery--
}

// atLeast is max without its care for NaN, which costs a tenth of the day's time.
func atLeast(least, v float64) float64 {
	if v < least {
		return least
	}
	return v
}
