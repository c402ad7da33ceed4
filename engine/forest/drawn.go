package forest

import "alma/engine"

// Curves implements engine.Curved.
func (a *Allometry) Curves(p *engine.Project) []engine.Curve {
	const thickest = 80
	stand := p.Section(StandKind).Params.(*Stand)
	height := func(species int, dbh float64) float64 {
		if dbh < stand.MinAdultDBH[species] {
			return a.Height(species, Sapling, dbh)
		}
		return a.Height(species, Adult, dbh)
	}
	shape := func(sapling, adult []CrownShape, species int, dbh float64) CrownShape {
		if dbh < stand.MinAdultDBH[species] {
			return sapling[species]
		}
		return adult[species]
	}
	radius, depth := &a.CrownRadius, &a.CrownDepth
	return []engine.Curve{
		{Title: "Height", X: "DBH (cm)", Y: "Height (m)", To: thickest, At: height},
		{Title: "Seedling height", X: "Diameter at 10 cm (cm)", Y: "Height (m)", To: 2, At: func(species int, diameter float64) float64 {
			return a.Height(species, Seedling, diameter)
		}},
		{Title: "Crown radius", X: "DBH (cm)", Y: "Radius (m)", To: thickest, At: func(species int, dbh float64) float64 {
			return radius.alone(shape(radius.Sapling, radius.Adult, species, dbh), species, dbh)
		}},
		{Title: "Crown depth", X: "DBH (cm)", Y: "Depth (m)", To: thickest, At: func(species int, dbh float64) float64 {
			return depth.alone(shape(depth.Sapling, depth.Adult, species, dbh), species, height(species, dbh))
		}},
	}
}
