package storm

import (
	"alma/engine"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/forest/disturbance"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/random"
)

// DamageKind lets storms hurt trees.
var DamageKind = &engine.Kind{
	Name: "storm-damage", Title: "Storm damage", Family: disturbance.Family, New: engine.Make[Damage],
	Doc: "Each storm leaves a tree sound, or with medium or heavy damage, from which it heals in time. The log-odds of staying sound, " +
		"and those of no worse than medium damage, are a + b × severity × DBH^d, each with its own a. " +
		"Snags are not damaged; applied to them, it lets Storm damage killer keep track of them.",
	Source: "SORTIE-ND user manual",
	Needs:  forest.Needs, Targets: forest.Targets(forest.Crowned, pop.Only(forest.Sapling, forest.Adult)),
	Checked: "Tree by tree for certain damage and its healing, and by means over seeds under several storms a step.",
	Differences: []string{
		"A heavily damaged tree stays so if it takes medium damage in the very next step, as the manual says. SORTIE-ND lowers its damage.",
	},
	Sortie: []engine.SortieName{{Name: "StormDamageApplier"}},
}

// Damage is the harm that storms do to living trees.
type Damage struct {
	MinDBH          param.BySpecies `doc:"Smaller trees are never damaged" unit:"cm" min:"0" default:"10" sortie:"st_minDBH"`
	MediumIntercept param.BySpecies `doc:"a: log-odds of staying sound in the mildest storm" default:"3" sortie:"st_stmDmgInterceptMed"`
	HeavyIntercept  param.BySpecies `doc:"a: log-odds of no worse than medium damage in the mildest storm" default:"4" sortie:"st_stmDmgInterceptFull"`
	Intensity       param.BySpecies `doc:"b: effect of severity; negative for stronger storms to do more harm" default:"-1" sortie:"st_stmIntensityCoeff"`
	Exponent        param.BySpecies `doc:"d: power of DBH" min:"-50" max:"50" default:"0.5" sortie:"st_stmDBHCoeff"`
	YearsToHeal     int             `doc:"After this time a damaged tree is sound again" unit:"years" min:"1" max:"1000" default:"5" sortie:"st_numYearsToHeal"`

	storms record
	wounds
}

// wounds is the shape of a behavior that works on forest.DamageMember.
type wounds struct {
	trees  *forest.Trees
	scope  pop.Scope
	values *column.Of[int32]
}

func (w *wounds) attach(s *engine.Setup, holders pop.Scope) (err error) {
	w.trees, w.scope = forest.Attach(s), s.Apply
	w.values, err = pop.Register[int32](w.trees.Table, forest.DamageMember, holders)
	return err
}

// age adds a step to the time since a tree was damaged, unless that reaches a limit in years.
func (w *wounds) age(row int, step clock.Span, limit int) (reached bool) {
	years := int32(step / clock.Year)
	if reached = w.values.V[row]%forest.DamageStep+years >= int32(limit); !reached {
		w.values.V[row] += years
	}
	return reached
}

// Setup implements engine.Part.
func (b *Damage) Setup(s *engine.Setup) error {
	b.storms = readRecord(s)
	s.Registers(forest.StormDamage, s.Apply)
	return b.attach(s, s.Apply)
}

// Run implements engine.Behavior.
func (b *Damage) Run(t *engine.Tick) error {
	return b.trees.Each(t.Pool, b.scope.Overlap(b.trees.All(forest.Living)), func(row int) error {
		if b.trees.DBH.At(row) < b.MinDBH[b.trees.SpeciesOf(row)] {
			return nil
		}
		earlier := forest.DamageOf(b.values.V[row])
		if fresh := b.strike(row, t.Random); fresh != forest.Undamaged {
			b.values.V[row] = int32(max(fresh, earlier)) * forest.DamageStep
		} else if earlier != forest.Undamaged && b.age(row, t.Period, b.YearsToHeal) {
			b.values.V[row] = 0
		}
		return nil
	})
}

// strike returns the worst that the step's storms do to a tree.
func (b *Damage) strike(row int, key random.Key) (worst forest.Damage) {
	species, draws := b.trees.SpeciesOf(row), key.Stream(b.trees.ID.V[row])
	for severity := range b.storms.at(b.trees, row) {
		force := b.Intensity[species] * severity * detmath.Pow(b.trees.DBH.At(row), b.Exponent[species])
		switch draw := draws.Float(); {
		case draw < logistic(b.MediumIntercept[species]+force):
		case draw < logistic(b.HeavyIntercept[species]+force):
			worst = forest.MediumDamage
		default:
			return forest.FullDamage
		}
	}
	return worst
}
