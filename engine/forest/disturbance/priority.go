package disturbance

import (
	"fmt"
	"strings"

	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
)

// Priority names the trees whose member lies between two values. False is 0 and true is 1.
type Priority struct {
	Member    string
	Low, High float64
}

// Priorities are written as "member low high", with semicolons between them.
type Priorities []Priority

// MarshalText implements encoding.TextMarshaler.
func (ps Priorities) MarshalText() ([]byte, error) {
	texts := make([]string, len(ps))
	for i, p := range ps {
		texts[i] = p.Member + " " + param.FormatReal(p.Low) + " " + param.FormatReal(p.High)
	}
	return []byte(strings.Join(texts, "; ")), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (ps *Priorities) UnmarshalText(text []byte) error {
	var list Priorities
	for one := range strings.SplitSeq(string(text), ";") {
		words := strings.Fields(one)
		if len(words) == 0 {
			continue
		}
		malformed := fmt.Errorf("%.60q is not a priority; write a tree member with its lowest and highest value, as in growth 0 0.5", strings.TrimSpace(one))
		if len(words) != 3 {
			return malformed
		}
		low, lowErr := param.ParseReal(words[1])
		high, highErr := param.ParseReal(words[2])
		if lowErr != nil || highErr != nil || low > high {
			return malformed
		}
		list = append(list, Priority{words[0], low, high})
	}
	*ps = list
	return nil
}

// member finds what a priority tests, among the members that all behaviors have registered.
func (p Priority) member(trees *forest.Trees) (pop.Member, error) {
	everywhere := trees.All(forest.Standing)
	members := append([]pop.Member{{Column: trees.X, Scope: everywhere}, {Column: trees.Y, Scope: everywhere}}, trees.Members()...)
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.Name()
	}
	i, err := param.Match("tree member", p.Member, names)
	if err != nil {
		return pop.Member{}, err
	}
	return members[i], nil
}

// test returns the priority's test of a row, which holds until the trees next change.
func (p Priority) test(trees *forest.Trees) (func(row int) bool, error) {
	m, err := p.member(trees)
	if err != nil {
		return nil, err
	}
	values, low, high := m.Floats(), float32(p.Low), float32(p.High)
	return func(row int) bool { return trees.In(m.Scope, row) && values[row] >= low && values[row] <= high }, nil
}
