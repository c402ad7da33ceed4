package pop

import "slices"

// Stage numbers a life stage of a population.
type Stage = uint8

// Stages is a set of up to 32 life stages.
type Stages uint32

// Only returns the set of the given stages.
func Only(stages ...Stage) Stages {
	var set Stages
	for _, stage := range stages {
		set |= 1 << stage
	}
	return set
}

// Has reports whether the set includes a stage.
func (s Stages) Has(stage Stage) bool { return s>>(stage&31)&1 == 1 }

// Scope is a choice of species and stages: a set of stages for each species.
type Scope []Stages

// Everywhere returns the scope of the given stages in each of a number of species.
func Everywhere(species int, stages Stages) Scope { return slices.Repeat(Scope{stages}, species) }

// Has reports whether the scope includes a species at a stage.
func (s Scope) Has(species int, stage Stage) bool { return species < len(s) && s[species].Has(stage) }

// Uses reports whether the scope includes any stage of a species.
func (s Scope) Uses(species int) bool { return species < len(s) && s[species] != 0 }

// Stages returns the stages that the scope includes for at least one species.
func (s Scope) Stages() Stages {
	var all Stages
	for _, stages := range s {
		all |= stages
	}
	return all
}

// Union returns what is in either scope.
func (s Scope) Union(other Scope) Scope {
	return s.combine(other, func(a, b Stages) Stages { return a | b })
}

// Overlap returns what is in both scopes.
func (s Scope) Overlap(other Scope) Scope {
	return s.combine(other, func(a, b Stages) Stages { return a & b })
}

// Without returns what is in s and not in other.
func (s Scope) Without(other Scope) Scope {
	return s.combine(other, func(a, b Stages) Stages { return a &^ b })
}

func (s Scope) combine(other Scope, op func(a, b Stages) Stages) Scope {
	result := make(Scope, max(len(s), len(other)))
	copy(result, s)
	for i := range result {
		var b Stages
		if i < len(other) {
			b = other[i]
		}
		result[i] = op(result[i], b)
	}
	return result
}
