package param

import (
	"slices"
	"strings"
)

func (list SpeciesList) text(species []string) string {
	if len(list) > 1 && len(list) == len(species) && !slices.Contains(species, AllSpecies) {
		return AllSpecies
	}
	names := make([]string, len(list))
	for i, s := range list {
		names[i] = species[s]
	}
	return strings.Join(names, ", ")
}

func parseSpeciesList(text string, species []string) (SpeciesList, error) {
	var list SpeciesList
	if text = strings.TrimSpace(text); strings.EqualFold(text, AllSpecies) && !slices.Contains(species, text) {
		for i := range species {
			list = append(list, Species(i))
		}
		return list, nil
	}
	for parts := strings.Split(text, ","); len(parts) > 0 && text != ""; {
		// A name may itself hold commas, so the longest run of parts that is one wins.
		n := len(parts)
		for n > 1 && !slices.Contains(species, strings.TrimSpace(strings.Join(parts[:n], ","))) {
			n = min(n-1, 8)
		}
		i, err := Match("species", strings.Join(parts[:n], ","), species)
		if err != nil {
			return nil, err
		}
		list, parts = append(list, Species(i)), parts[n:]
	}
	slices.Sort(list)
	return slices.Compact(list), nil
}

// renumbered returns the list for a changed list of species. A copy of a listed species is listed.
func (list SpeciesList) renumbered(from []int) SpeciesList {
	var now SpeciesList
	for i, was := range from {
		if slices.Contains(list, Species(was)) {
			now = append(now, Species(i))
		}
	}
	return now
}
