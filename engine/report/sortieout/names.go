package sortieout

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"alma/engine"
	"alma/engine/param"
)

// FileName replaces the characters that some system would not take in the name of a file.
func FileName(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, text)
}

// claimed holds the names of a run's files, in lower case because some systems ignore it.
type claimed map[string]bool

// Claim returns a file name with its ending, and records a problem at the key if it cannot be used.
func Claim(s *engine.Setup, key, name, ending string) string {
	const longest = 200
	name = strings.TrimSuffix(name, ending) + ending
	taken := *engine.Common(s, func() *claimed { return &claimed{} })
	var err error
	switch folded := strings.ToLower(name); {
	case name != FileName(name) || len(name) > longest:
		err = fmt.Errorf("%.60q cannot name a file in the run's folder; use a short name without folders", name)
	case taken[folded]:
		err = fmt.Errorf("two outputs would be written to %s; rename one", name)
	default:
		taken[folded] = true
		return name
	}
	s.Note(param.Problemf(key, "%v", err))
	return name
}

// oneField keeps text from starting a line or a column of its own.
func oneField(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

// appendNumber writes six significant digits, like C's %g.
func appendNumber(text []byte, v float64) []byte { return strconv.AppendFloat(text, v, 'g', 6, 64) }
