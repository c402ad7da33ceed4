package skylark

import "alma/engine/animal"

// home returns a bird's territory, or nil.
func (b *Skylark) home(row int) *territory {
	if number := b.territory.V[row]; number > 0 {
		return &b.estate.territories[number-1]
	}
	return nil
}

// needs returns the score that a male asks of a territory.
func (b *Skylark) needs(row int) float64 { return b.Territory.Needed * b.demand.At(row) }

// tendTerritory is the male's BeginStep, and the whole day of one that has a territory.
func (b *Skylark) tendTerritory(a *animal.Agent) {
	t := b.home(a.Row)
	if t == nil {
		return
	}
	a.Done()
	switch {
	case t.chicks > 0:
		b.state.V[a.Row] = caring
		b.feedBrood(a, t, 0)
	case t.female != nobody:
		b.state.V[a.Row] = following
	case !b.inSeason():
		a.Defer(animal.Errand{Kind: retire})
		return
	}
	if b.estate.quality(t) > b.needs(a.Row)*b.surplus.At(a.Row) && t.width >= narrowest*cellSide && b.estate.nestQuality(t) > 0 {
		a.Defer(animal.Errand{Kind: split})
	}
}

// roam is the Step of a male without a territory.
func (b *Skylark) roam(a *animal.Agent) {
	a.Done()
	switch state := b.state.V[a.Row]; {
	case state == flocking:
		b.flock(a)
	case state == wintering:
		if b.winter(a) {
			a.MoveTo(b.bornX.At(a.Row), b.bornY.At(a.Row))
			b.startSearch(a.Row)
		}
	case !b.inSeason():
		b.state.V[a.Row] = flocking
	default:
		if place := b.search(a); place != nobody {
			a.Defer(animal.Errand{Kind: claim, Detail: place})
			return
		}
		b.state.V[a.Row] = floating
		b.drift(a)
	}
}

// startSearch sets a male looking for a territory around where he stands.
func (b *Skylark) startSearch(row int) {
	b.state.V[row], b.territory.V[row], b.searched.V[row] = seeking, 0, 0
	b.searchFrom.V[row] = int32(b.estate.finder.CellAt(b.table.X.At(row), b.table.Y.At(row)))
}

// search looks at the nearest territories that a male has not seen, or at any once he has seen
// them all. It returns the first that he can take.
func (b *Skylark) search(a *animal.Agent) int32 {
	f, all, needs := &b.estate.finder, b.estate.territories, b.needs(a.Row)
	start, columns := b.searchFrom.V[a.Row], int32(f.Columns)
	from, step, visits := offset{start % columns, start / columns}, int(b.searched.V[a.Row]), b.Territory.Visits
	for ; visits > 0 && step < len(f.steps); step++ {
		cell := f.at(from, f.steps[step])
		if cell == nobody {
			continue
		}
		if visits -= f.cells[cell].territories; f.cells[cell].best <= needs {
			continue
		}
		for square := f.first[cell]; square != nobody; square = f.next[square] {
			for place := square; place != nobody; place = all[place].next {
				if b.canTake(a.Row, &all[place], needs) {
					b.searched.V[a.Row] = int32(step)
					return place
				}
			}
		}
	}
	b.searched.V[a.Row] = int32(step)
	for ; visits > 0 && len(all) > 0; visits-- {
		if place := a.Random.Index(len(all)); b.canTake(a.Row, &all[place], needs) {
			return int32(place)
		}
	}
	return nobody
}

// canTake reports whether a territory is good enough for a male, and is vacant or held by a
// younger one that has no mate and awaits none.
func (b *Skylark) canTake(row int, t *territory, needs float64) bool {
	return t.female == nobody && b.estate.quality(t) > needs &&
		(t.male == nobody || b.years.V[t.male] < b.years.V[row] && b.mate.V[t.male] == 0)
}
