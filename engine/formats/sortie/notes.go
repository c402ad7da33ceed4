package sortie

import (
	"fmt"
	"regexp"
	"strings"
)

var numbers = regexp.MustCompile(`\d+`)

// brief lists names once each. More than three that differ only in their numbers become one item.
func brief(names []string) string {
	var patterns []string
	alike, seen := map[string][]string{}, map[string]bool{}
	for _, name := range names {
		pattern := numbers.ReplaceAllString(name, "#")
		if alike[pattern] == nil {
			patterns = append(patterns, pattern)
		}
		if !seen[name] {
			seen[name], alike[pattern] = true, append(alike[pattern], name)
		}
	}
	var items []string
	for _, pattern := range patterns {
		if group := alike[pattern]; len(group) > 3 {
			items = append(items, fmt.Sprintf("%s and %d more like it", group[0], len(group)-1))
		} else {
			items = append(items, group...)
		}
	}
	return strings.Join(items, ", ")
}

func (im *importer) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !im.noted[note] {
		im.noted[note], im.project.Origin.Notes = true, append(im.project.Origin.Notes, note)
	}
}
