package sortie

import (
	"fmt"
	"slices"
	"strings"
)

// note records something that the user should know, once.
func (im *importer) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !im.noted[note] {
		im.noted[note], im.project.Origin.Notes = true, append(im.project.Origin.Notes, note)
	}
}

// brief lists names once each, and counts the rest of a long list.
func brief(names []string, most int) string {
	seen := map[string]bool{}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// longList is the most names that a note gives in one list.
const longList = 30

// noteLeftovers tells what no reader took: whole parts of the file, then values part by part.
func (im *importer) noteLeftovers() {
	const mostInPart = 5
	var whole, partial []string
	for _, part := range im.root.children {
		unused, touched := part.leftovers()
		names := make([]string, len(unused))
		for i, e := range unused {
			names[i] = e.name
		}
		if !touched {
			whole = append(whole, names...)
		} else if len(names) > 0 {
			partial = append(partial, fmt.Sprintf("%s (%s)", part.name, brief(names, mostInPart)))
		}
	}
	if len(whole) > 0 {
		im.note("No behavior of this file uses %s.", brief(whole, longList))
	}
	if len(partial) > 0 {
		im.note("Values that no behavior uses: in %s.", brief(partial, longList))
	}
}
