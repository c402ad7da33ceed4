package gis

import (
	"regexp"

	"alma/engine/param"
)

// Values returns each polygon's value of an attribute. They are all empty for an empty name.
func (l *Layer) Values(attribute string) ([]string, error) {
	values := make([]string, len(l.Records))
	if attribute == "" {
		return values, nil
	}
	column, err := param.Match("attribute", attribute, l.Attributes)
	if err != nil {
		return nil, err
	}
	for i, record := range l.Records {
		if record != nil {
			values[i] = record[column]
		}
	}
	return values, nil
}

// classHints holds what the name of an attribute of classes often has in it, the surest last.
var classHints = []*regexp.Regexp{
	regexp.MustCompile(`(?i)code|kode|crop|use|cat|kind|value|^dn$`),
	regexp.MustCompile(`(?i)class|klass|typ`),
	regexp.MustCompile(`(?i)habitat|biotop|cover|land.?use|lulc|clc|nutz`),
}

// LikelyClass guesses which attribute holds the classes, by its name and then by how its values
// repeat. It returns "" if there are no attributes.
func (l *Layer) LikelyClass() (likeliest string) {
	var best float64
	for column, name := range l.Attributes {
		values := map[string]bool{}
		for _, record := range l.Records {
			if record != nil {
				values[record[column]] = true
			}
		}
		merit := 1 / float64(1+len(values))
		for rank, hint := range classHints {
			if hint.MatchString(name) {
				merit = max(merit, float64(1+rank))
			}
		}
		if len(values) == 1 {
			merit /= 1e9
		}
		if merit > best {
			likeliest, best = name, merit
		}
	}
	return likeliest
}
