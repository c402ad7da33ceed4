package farm

import (
	"fmt"
	"slices"

	"alma/engine/param"
)

// crop is what the farming knows of one of the land's crops.
type crop struct {
	plan *plan
	// unplanned says why the plan was not found. It matters only if the crop is grown.
	unplanned        error
	organic, scrapes bool
}

func (b *Farming) readCrops() error {
	plans, names, err := b.readPlans()
	if err != nil {
		return err
	}
	b.crops = make([]crop, len(b.land.Crops))
	followed := map[string]bool{}
	for i := range b.crops {
		row := b.plants.Crop(i)
		b.crops[i] = crop{plan: &plan{years: 1}, organic: row.Organic}
		if row.Plan == "" {
			continue
		}
		if place, err := param.Match("plan", row.Plan, names); err != nil {
			b.crops[i].unplanned = fmt.Errorf("the vegetation gives %s a plan that the farming lacks: %w", row.Name, err)
		} else {
			b.crops[i].plan, followed[names[place]] = plans[place], true
		}
	}
	problems := b.strayPlans(followed)
	for _, name := range b.Scrapes {
		if row, err := b.plants.Table.FindCrop(name); err != nil {
			problems.Add("scrapes", err)
		} else {
			b.crops[row+1].scrapes = true
		}
	}
	return problems.Err()
}

// strayPlans reports the user's plans that no crop follows, which a slip in a row's name makes.
func (b *Farming) strayPlans(followed map[string]bool) (problems param.Problems) {
	for _, row := range presetPlans() {
		followed[row.Plan] = true
	}
	for i, row := range b.Plans {
		if !followed[row.Plan] {
			followed[row.Plan] = true
			problems = append(problems, param.Problemf(param.RowKey("plans", i, "plan"),
				"no crop follows the plan %q; correct the name, or give it to a crop in the vegetation", row.Plan))
		}
	}
	return problems
}

// findCrops returns the numbers of crops that are to be grown.
func (b *Farming) findCrops(key string, names []string, problems *param.Problems) []uint16 {
	numbers := make([]uint16, len(names))
	for i, name := range names {
		if first := slices.Index(names, name); first < i {
			numbers[i] = numbers[first]
			continue
		}
		number, err := b.plants.Find(name)
		if numbers[i] = uint16(number); err == nil {
			err = b.crops[number].unplanned
		}
		problems.Add(key, err)
	}
	return numbers
}
