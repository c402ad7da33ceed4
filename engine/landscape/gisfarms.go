package landscape

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"alma/engine/landscape/cover"
)

// Grouping says how polygons without a farm get one.
type Grouping uint8

// The groupings.
const (
	BySquares Grouping = iota
	OneFarm
	FarmEach
)

// Choices implements param.Chooser.
func (Grouping) Choices() []string { return []string{"by squares", "one farm", "a farm each"} }

func noFarm(owner string) bool { return owner == "" || owner == "-1" }

// assignFarms keeps the farms' numbers. Named farms follow in order of name, and then the groups.
func (g GIS) assignFarms(m *cover.Map, owners []string) {
	numbers, highest := map[string]int32{}, int32(0)
	for i, p := range m.Polygons {
		if owners[i] = strings.TrimSpace(owners[i]); p.Habitat.Farmed() && !noFarm(owners[i]) {
			numbers[owners[i]] = cover.NoFarm
			if n, err := strconv.ParseUint(owners[i], 10, 30); err == nil {
				numbers[owners[i]], highest = int32(n), max(highest, int32(n))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		if numbers[name] == cover.NoFarm {
			highest++
			numbers[name] = highest
		}
	}
	groups := map[int]int32{}
	for i := range m.Polygons {
		switch p := &m.Polygons[i]; {
		case !p.Habitat.Farmed():
			p.Farm = cover.NoFarm
		case !noFarm(owners[i]):
			p.Farm = numbers[owners[i]]
		default:
			group := g.groupOf(m, i)
			if groups[group] == 0 {
				highest++
				groups[group] = highest
			}
			p.Farm = groups[group]
		}
	}
}

func (g GIS) groupOf(m *cover.Map, polygon int) int {
	switch g.Grouping {
	case OneFarm:
		return 0
	case FarmEach:
		return polygon
	default:
		// The squares are stretched to fit the map, so that its edges leave no slivers.
		side, p := 100*math.Sqrt(g.FarmSize), m.Polygons[polygon]
		square := func(at int32, length int) int {
			return int(at) * max(1, int(math.Round(float64(length)/side))) / length
		}
		return square(p.Y, m.Height)*m.Width + square(p.X, m.Width)
	}
}
