package folder

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// noteUnused reports the settings that nothing asked for.
func (im *importer) noteUnused() {
	const mostNamed = 2
	// The size of a raster tells its layout.
	im.config.lookUp("RASTER_RECTANGULARMAPS_ON")

	groups, off := map[string][]string{}, 0
	for _, key := range slices.Sorted(maps.Keys(im.config.settings)) {
		switch {
		case im.config.asked[key]:
		case strings.EqualFold(im.config.settings[key].Text, "false"):
			off++
		default:
			group := im.config.group(key)
			groups[group] = append(groups[group], key)
		}
	}
	var items []string
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		if keys := groups[group]; len(keys) > mostNamed {
			items = append(items, fmt.Sprintf("%s_… (%d)", group, len(keys)))
		} else {
			items = append(items, keys...)
		}
	}
	if off > 0 {
		items = append(items, fmt.Sprintf("%d set to false", off))
	}
	if len(items) > 0 {
		im.note("settings that are not used: %s", strings.Join(items, ", "))
	}
}

// group returns the start of a key under which it is summed up with others. Where a user would
// expect the setting to count, that is two words, and a switch that is on stands alone.
func (c config) group(key string) string {
	words := strings.Split(key, "_")
	for asked := range c.asked {
		if !strings.HasPrefix(asked, words[0]+"_") {
			continue
		}
		if strings.EqualFold(c.settings[key].Text, "true") {
			return key
		}
		return strings.Join(words[:min(2, len(words))], "_")
	}
	return words[0]
}
