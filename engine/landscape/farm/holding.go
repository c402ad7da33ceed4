package farm

import (
	"slices"

	"alma/engine"
	"alma/engine/landscape/cover"
	"alma/engine/param"
)

// rotation is a Rotation with its crops found.
type rotation struct {
	*Rotation
	crops, permanent []uint16
}

// holding is a farm on the map.
type holding struct {
	number int32
	*rotation
	// fields lists the places in Farming.fields of its arable fields.
	fields []int32
}

// readRotation finds a rotation's crops. If no field is to grow them it only checks their names.
func (b *Farming) readRotation(i int, grown bool, problems *param.Problems) *rotation {
	r := &rotation{Rotation: &b.Rotations[i]}
	var permanent []string
	for _, share := range r.Permanent {
		permanent = append(permanent, share.Crop)
	}
	find := func(column string, names []string) []uint16 {
		key := param.RowKey("rotations", i, column)
		if grown {
			return b.findCrops(key, names, problems)
		}
		for _, name := range names {
			_, err := b.plants.Table.FindCrop(name)
			problems.Add(key, err)
		}
		return nil
	}
	r.crops, r.permanent = find("crops", r.Crops), find("permanent", permanent)
	return r
}

// listedFarms returns the place of each listed farm's rotation.
func (b *Farming) listedFarms() (map[int32]int, error) {
	var problems param.Problems
	if len(b.Rotations) == 0 {
		return nil, param.Problemf("rotations", "there is no rotation; add one")
	}
	names := make([]string, len(b.Rotations))
	for i, r := range b.Rotations {
		if slices.Contains(names[:i], r.Name) {
			problems = append(problems, param.Problemf(param.RowKey("rotations", i, "name"), "two rotations are called %q; rename one", r.Name))
		}
		names[i] = r.Name
	}
	listed := map[int32]int{}
	for i, farm := range b.Farms {
		if _, twice := listed[int32(farm.Number)]; twice {
			problems = append(problems, param.Problemf(param.RowKey("farms", i, "number"), "farm %d is listed twice; remove one row", farm.Number))
		}
		place, err := param.Match("rotation", farm.Rotation, names)
		problems.Add(param.RowKey("farms", i, "rotation"), err)
		listed[int32(farm.Number)] = place
	}
	return listed, problems.Err()
}

// allot lists the polygons that are worked, and gives each its farm.
func (b *Farming) allot() error {
	listed, err := b.listedFarms()
	if err != nil {
		return err
	}
	var problems param.Problems
	rotations, holdingOf := make([]*rotation, len(b.Rotations)), map[int32]int32{}
	b.findFields(&problems)
	for i := range b.fields {
		f := &b.fields[i]
		polygon := &b.land.Polygons[f.polygon]
		if _, known := holdingOf[polygon.Farm]; !known {
			place, isListed := listed[polygon.Farm]
			if !isListed {
				place = int(max(0, polygon.Farm)) % len(rotations)
			}
			if rotations[place] == nil {
				rotations[place] = b.readRotation(place, b.OnlyCrop == "", &problems)
			}
			holdingOf[polygon.Farm] = int32(len(b.holdings))
			b.holdings = append(b.holdings, holding{number: polygon.Farm, rotation: rotations[place]})
		}
		if f.holding = holdingOf[polygon.Farm]; polygon.Habitat == cover.Field {
			b.holdings[f.holding].fields = append(b.holdings[f.holding].fields, int32(i))
		}
	}
	for i, r := range rotations {
		if r == nil {
			b.readRotation(i, false, &problems)
		}
	}
	if b.OnlyCrop != "" {
		only := b.findCrops("only_crop", []string{b.OnlyCrop}, &problems)
		for _, h := range b.holdings {
			h.crops = only
		}
	}
	return problems.Err()
}

// findFields lists the arable fields and whatever else has a plan. A margin goes with the first
// arable field that names it.
func (b *Farming) findFields(problems *param.Problems) {
	polygons := b.land.Polygons
	margins, taken := make([]int32, len(polygons)), make([]bool, len(polygons))
	for i := range polygons {
		margins[i] = cover.NoMargin
		if m := polygons[i].Margin; m != cover.NoMargin && polygons[i].Habitat == cover.Field && polygons[m].Habitat != cover.Field && !taken[m] {
			margins[i], taken[m] = m, true
		}
	}
	checked := make([]bool, len(b.crops))
	for i := range polygons {
		crop := b.land.Crop.V[i]
		if polygons[i].Habitat != cover.Field {
			if taken[i] || b.plants.Crop(int(crop)).Plan == "" {
				continue
			}
			if !checked[crop] {
				checked[crop] = true
				problems.Add("plans", b.crops[crop].unplanned)
			}
		}
		b.fields = append(b.fields, field{polygon: int32(i), margin: margins[i], crop: crop, place: permanent})
	}
}

// Populate implements engine.Populator.
func (b *Farming) Populate(t *engine.Tick) error {
	for _, h := range b.holdings {
		rotating, r := b.setAside(&h), t.Random.Named("farm").Stream(uint64(h.number))
		first := r.Index(len(h.crops))
		for n, i := range rotating {
			f := &b.fields[i]
			f.place = int32((first + n) % len(h.crops))
			f.crop = h.crops[f.place]
		}
	}
	for i := range b.fields {
		f := &b.fields[i]
		if polygon := &b.land.Polygons[f.polygon]; polygon.Habitat.Farmed() {
			intensity := b.holdings[f.holding].Intensity
			if b.plants.Manage(f.polygon, f.polygon, intensity); f.margin != cover.NoMargin {
				b.plants.Manage(f.margin, f.polygon, intensity)
			}
		}
		w := workday{Farming: b, random: t.Random.Stream(uint64(f.polygon))}
		w.takeUp(f, 0)
		w.plant(f)
	}
	return nil
}

// setAside gives the permanent crops the fields that come nearest to their shares, and returns the rest.
func (b *Farming) setAside(h *holding) (rotating []int32) {
	area := func(i int32) float64 { return float64(b.land.Polygons[b.fields[i].polygon].Area) }
	var total float64
	for _, i := range h.fields {
		total += area(i)
	}
	rotating = slices.Clone(h.fields)
	for n, crop := range h.permanent {
		wanted := total * h.Permanent[n].Percent / 100
		rotating = slices.DeleteFunc(rotating, func(i int32) bool {
			if area(i)/2 > wanted || wanted <= 0 {
				return false
			}
			b.fields[i].crop, wanted = crop, wanted-area(i)
			return true
		})
	}
	return rotating
}
