package sortie

import (
	"fmt"
	"slices"
	"strings"

	"alma/engine/forest"
	"alma/engine/param"
)

const newSeedlingClass = "Seedling"

func (im *importer) readDensities() {
	var limits []float64
	for e := range im.root.find("tr_sizeClasses").use().all("tr_sizeClass") {
		if limit := im.classLimit(e, e.attribute("sizeKey")); limit > 0 {
			limits = append(limits, limit)
		}
	}
	slices.Sort(limits)
	im.readClasses(im.root.find("tr_initialDensities").use(), forest.TreesByDBH, limits)
	im.readSeedlingHeights()
	if forest.MakesSnags(im.project) {
		im.readClasses(im.root.find("tr_snagInitialDensities").use(), forest.SnagsByDBH, limits)
	}
}

// classLimit reads a key such as s10.0. The classes of seeds and seedlings have no limit.
func (im *importer) classLimit(e *element, key string) float64 {
	if strings.EqualFold(key, newSeedlingClass) || strings.EqualFold(key, "Seed") {
		return 0
	}
	limit, err := param.ParseReal(strings.TrimLeft(key, "sS"))
	if err != nil {
		im.fail(e, "%q is not a size class; write one such as s10.0", key)
	}
	return limit
}

func (im *importer) readClasses(densities *element, class forest.SizeClass, limits []float64) {
	for i := 0; densities != nil && i < len(densities.children); i++ {
		values := densities.children[i]
		species, ok := im.species(values, values.attribute("whatSpecies"))
		for j := 0; ok && j < len(values.children); j++ {
			im.readClass(values.children[j], forest.Density{Species: param.Species(species), Class: class}, limits)
		}
	}
}

func (im *importer) readClass(e *element, d forest.Density, limits []float64) {
	key := e.attribute("sizeClass")
	if e.text == "" {
		im.report(e, noValueFor(im.project.Species[d.Species]+" in class "+key))
		return
	}
	d.PerHectare, d.To = im.real(e), im.classLimit(e, key)
	place, listed := slices.BinarySearch(limits, d.To)
	switch {
	case strings.EqualFold(key, newSeedlingClass) && d.Class == forest.TreesByDBH:
		d.Class = forest.NewSeedlings
	case d.To == 0:
		if d.PerHectare != 0 {
			im.note("Initial densities in the class %s make no trees, as in SORTIE-ND.", key)
		}
		return
	case !listed:
		im.fail(e, "the size class %s is not in <tr_sizeClasses>; add it there", key)
	case place > 0:
		d.From = limits[place-1]
	default:
		d.From = min(im.stand.NewSeedlingDiameter, d.To)
	}
	if d.Class == forest.SnagsByDBH {
		if d.From = max(d.From, im.stand.MinAdultDBH[d.Species]); d.From >= d.To {
			if d.PerHectare != 0 {
				im.note("Snags of %s in class %s are smaller than an adult, and are left out as in SORTIE-ND.", im.project.Species[d.Species], key)
			}
			return
		}
	}
	im.addDensity(e, d)
}

func (im *importer) addDensity(e *element, d forest.Density) {
	if d.PerHectare != 0 {
		im.comesFrom(param.RowKey("trees.densities", len(im.stand.Densities), ""), e)
		im.stand.Densities = append(im.stand.Densities, d)
	}
}

// readSeedlingHeights reads three height classes, which end at two given heights and at 1.35 m.
func (im *importer) readSeedlingHeights() {
	const cmPerMetre = 100
	first, second := im.real(im.root.find("tr_seedlingHeightClass1")), im.real(im.root.find("tr_seedlingHeightClass2"))
	if first == 0 && second == 0 {
		return
	}
	allometry := im.project.Section(forest.AllometryKind).Params.(*forest.Allometry)
	edges := []float64{0.1, first / cmPerMetre, second / cmPerMetre, 1.35}
	for class := range 3 {
		values := im.root.find(fmt.Sprintf("tr_seedlingHeight%dDensity", class+1)).use()
		for i := 0; values != nil && i < len(values.children); i++ {
			e := values.children[i]
			species, _ := im.species(e, e.attribute("species"))
			d := forest.Density{
				Species: param.Species(species), Class: forest.SeedlingsByHeight,
				From: edges[class], To: edges[class+1], PerHectare: im.real(e),
			}
			// The first class holds no seedling smaller than a new one.
			if class == 0 {
				d.From = max(d.From, allometry.Height(species, forest.Seedling, im.stand.NewSeedlingDiameter))
			}
			if class > 0 || d.From <= d.To {
				im.addDensity(e, d)
			} else if d.PerHectare != 0 {
				im.note("A new seedling of %s is above the first height class, which is left out as in SORTIE-ND.", im.project.Species[species])
			}
		}
	}
}
