package skylark

import (
	"slices"

	"alma/engine"
	"alma/engine/sched"
)

// claim gives a male a territory, unless an earlier claim of the day has put it out of his reach.
func (b *Skylark) claim(row int, place int32) {
	t := &b.estate.territories[place]
	if !b.canTake(row, t, b.needs(row)) {
		return
	}
	if t.male != nobody {
		b.startSearch(int(t.male))
	}
	t.male, b.territory.V[row], b.state.V[row] = int32(row), place+1, attracting
	b.perch(row)
}

// perch puts a bird in the middle of its territory.
func (b *Skylark) perch(row int) {
	t := b.home(row)
	b.table.MoveTo(row, float64(t.x), float64(t.y))
}

// vacate ends the season of an unpaired male.
func (b *Skylark) vacate(t *territory) {
	b.territory.V[t.male], b.state.V[t.male] = 0, flocking
	t.male = nobody
}

// matchmake stands between BeginStep, where the males assess their territories, and Step.
func (b *Skylark) matchmake(t *engine.Tick) error {
	const malesPerPiece = 512
	males := b.List(male)
	if !b.inSeason() || b.today.day == 0 || len(males) == 0 || b.onlyFlocks() {
		return nil
	}
	line, err := b.suitors.List(t.Pool, len(males), malesPerPiece, func(p sched.Piece, line []int32) []int32 {
		for _, row := range males[p.Low:p.High] {
			if b.courts(int(row)) {
				line = append(line, row)
			}
		}
		return line
	})
	b.pairUp(line)
	b.estate.advertise()
	return err
}

// pairUp lets the floating females choose in their order of execution. Each takes last year's mate
// if he is to be had, or else the first male in line whose territory will do.
func (b *Skylark) pairUp(line []int32) {
	for _, row := range b.List(female) {
		for len(line) > 0 && b.state.V[line[0]] != attracting {
			line = line[1:]
		}
		if len(line) == 0 {
			break
		}
		if b.state.V[row] != floating {
			continue
		}
		if old, found := b.mateOf(int(row)); found && b.courts(old) {
			b.pair(int(row), old)
		} else {
			b.pair(int(row), int(line[0]))
		}
	}
}

func (b *Skylark) courts(row int) bool { return b.state.V[row] == attracting && b.suits(b.home(row)) }

func (b *Skylark) mateOf(row int) (mate int, found bool) {
	if b.mate.V[row] == 0 {
		return 0, false
	}
	return b.table.Row(b.mate.V[row])
}

// forgetMate ends a bond on both sides.
func (b *Skylark) forgetMate(row int) {
	if mate, found := b.mateOf(row); found {
		b.mate.V[mate] = 0
	}
	b.mate.V[row] = 0
}

func (b *Skylark) pair(she, he int) {
	b.forgetMate(she)
	b.forgetMate(he)
	b.mate.V[she], b.mate.V[he] = b.table.ID.V[he], b.table.ID.V[she]
	t := b.home(he)
	t.female, t.reared = int32(she), false
	b.territory.V[she], b.state.V[he] = b.territory.V[he], following
	b.begin(she, waiting)
	const beside = 5 // metres, so that a map shows both
	b.table.MoveTo(she, float64(t.x)+beside, float64(t.y))
	b.site.V[she] = int32(b.land.CellAt(b.table.X.At(she), b.table.Y.At(she)))
}

// part breaks up a pair. Its eggs are lost and its chicks are left to themselves.
func (b *Skylark) part(t *territory) {
	she := int(t.female)
	if t.clutch != nobody {
		b.bury(int(t.clutch), desertion)
	}
	if t.chicks > 0 && !t.fledged {
		b.failure.V[she] = desertion
	}
	b.release(t)
	t.female, b.territory.V[she], b.state.V[t.male], b.state.V[she] = nobody, 0, attracting, flocking
	if b.mayTryAgain(she) {
		b.state.V[she] = floating
	}
}

// separate is a female leaving her mate. If they reared young, he is done for the year and they may
// meet again in spring. If not, he stays while the territory is worth it.
func (b *Skylark) separate(t *territory) {
	he := int(t.male)
	b.part(t)
	if !t.reared {
		b.forgetMate(he)
	}
	if t.reared || !b.inSeason() || b.estate.quality(t) <= b.needs(he) {
		b.vacate(t)
	}
}

// widow undoes the bonds of an adult that has died.
func (b *Skylark) widow(row int, t *territory) {
	b.forgetMate(row)
	if t == nil {
		return
	}
	if t.female != nobody {
		b.part(t)
	}
	if int(t.male) == row {
		b.vacate(t)
	}
}

// disown takes a chick out of its brood.
func (b *Skylark) disown(t *territory, chick int) {
	i := slices.Index(t.young(), int32(chick))
	t.chicks--
	t.brood[i], b.territory.V[chick], b.state.V[chick] = t.brood[t.chicks], 0, alone
}

func (b *Skylark) release(t *territory) {
	for t.chicks > 0 {
		b.disown(t, int(t.brood[0]))
	}
}
