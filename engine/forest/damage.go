package forest

import "alma/engine"

// StormDamage is passed in the int32 member DamageMember.
var StormDamage = &engine.Topic{Name: "storm damage", Maker: "a storm damage behavior", Stages: StageNames}

// DamageMember is 0 for a sound tree. Otherwise it is DamageStep times the tree's Damage, plus
// the years since the storm, as in SORTIE-ND's files.
const (
	DamageMember = "stm_dmg"
	DamageStep   = 1000
)

// Damage says how badly a storm has hurt a tree.
type Damage uint8

// The degrees of damage.
const (
	Undamaged Damage = iota
	MediumDamage
	FullDamage
)

// DamageOf reads a value of DamageMember.
func DamageOf(value int32) Damage {
	switch {
	case value == 0:
		return Undamaged
	case value < int32(FullDamage)*DamageStep:
		return MediumDamage
	default:
		return FullDamage
	}
}
