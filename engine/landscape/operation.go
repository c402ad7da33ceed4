package landscape

// Operation is a kind of farm work.
type Operation uint8

// The operations.
const (
	Plough Operation = iota
	Harrow
	StubbleHarrow
	Roll
	Sow
	Fertilise
	Slurry
	Manure
	Herbicide
	Fungicide
	Insecticide
	GrowthRegulator
	// Product is the pesticide under study.
	Product
	Irrigate
	Strigle
	RowCultivate
	Swathe
	Harvest
	ChopStraw
	Bale
	Cut
	TurnHay
	Graze
	GrazeLightly
	GrazePigs
)

// Choices implements param.Chooser.
func (Operation) Choices() []string {
	return []string{
		"plough", "harrow", "stubble harrow", "roll", "sow", "fertilise", "slurry", "manure", "herbicide", "fungicide",
		"insecticide", "growth regulator", "spray product", "irrigate", "strigle", "row cultivate", "swathe", "harvest",
		"chop straw", "bale", "cut", "turn hay", "graze", "graze lightly", "graze pigs",
	}
}

func (o Operation) String() string { return o.Choices()[o] }

// Operations is a set of them.
type Operations uint64

// Only returns the set of the given operations.
func Only(operations ...Operation) (set Operations) {
	for _, o := range operations {
		set |= 1 << o
	}
	return set
}

// Has reports whether the set includes an operation.
func (s Operations) Has(o Operation) bool { return s>>o&1 == 1 }
