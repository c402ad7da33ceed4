package forest

import (
	"alma/engine/random"
	"alma/engine/space"
)

// Sower makes new seedlings of one species in bulk, as NewSeedling and Plant would one by one.
type Sower struct {
	trees   *Trees
	species int
	// Height is as good as straight over so narrow a range of diameters.
	thinnest, widening, shortest, rise float64
}

// Sower returns the sower of a species.
func (t *Trees) Sower(species int) Sower {
	thinnest, widest := t.Stand.NewSeedlingDiameter*(1-seedlingSpread), t.Stand.NewSeedlingDiameter*(1+seedlingSpread)
	shortest := t.Allometry.Height(species, Seedling, thinnest)
	return Sower{t, species, thinnest, widest - thinnest, shortest, t.Allometry.Height(species, Seedling, widest) - shortest}
}

// Sow fills count rows that Append added, from first on, with seedlings at random places in a box
// of the plot. It may be called for different rows at the same time.
func (s *Sower) Sow(first, count int, in space.Box, draws random.Stream) error {
	t := s.trees
	if !(max(s.shortest, s.shortest+s.rise) < t.Stand.MaxSeedlingHeight[s.species]) {
		return s.sowSaplings(first, count, in, draws)
	}
	t.touch()
	species, stage := t.Species.V[first:][:count], t.Stage.V[first:][:count]
	xs, ys := t.X.V[first:][:count], t.Y.V[first:][:count]
	diameters, heights := t.Diam10.V[first:][:count], t.Height.V[first:][:count]
	for i := range count {
		// One draw has bits enough for all three values, which are stored as float32.
		draw := draws.Uint64()
		east, north, size := float64(int64(draw>>40))*0x1p-24, float64(int64(draw>>16&(1<<24-1)))*0x1p-24, float64(int64(uint16(draw)))*0x1p-16
		species[i], stage[i] = uint16(s.species), Seedling
		xs[i], ys[i] = t.Plot.Stored(in.West+(in.East-in.West)*east, in.South+(in.North-in.South)*north)
		diameters[i], heights[i] = float32(s.thinnest+s.widening*size), float32(s.shortest+s.rise*size)
	}
	return nil
}

// sowSaplings is for a species whose new seedlings may be too tall for their stage.
func (s *Sower) sowSaplings(first, count int, in space.Box, draws random.Stream) (err error) {
	for row := first; row < first+count && err == nil; row++ {
		err = s.trees.Plant(row, s.trees.NewSeedling(s.species, in, &draws))
	}
	return err
}
