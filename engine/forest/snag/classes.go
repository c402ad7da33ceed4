package snag

import (
	"fmt"
	"math"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/random"
)

const classes = 5

// shares holds the chances of the classes from 1 up.
type shares [classes]float64

func (s *shares) check(key string) error {
	const slack = 1e-4
	total := 0.0
	for _, share := range s {
		total += share
	}
	if math.Abs(total-1) > slack {
		return param.Problemf(key, "the chances of the decay classes add up to %.6g; make them add up to 1", total)
	}
	return nil
}

// over rescales the chances to a number of periods, by compounding that of reaching at least each class.
func (s *shares) over(periods float64) (scaled shares) {
	var below, scaledBelow float64
	for i, share := range s {
		below += share
		atMost := detmath.Pow(min(below, 1), periods)
		scaled[i], scaledBelow = atMost-scaledBelow, atMost
	}
	return scaled
}

// draw returns a class. The last possible one takes what rounding leaves over.
func (s *shares) draw(draws *random.Stream) (class int32) {
	left := draws.Float()
	for i := 0; i < classes && left >= 0; i++ {
		if s[i] > 0 {
			class, left = int32(i+1), left-s[i]
		}
	}
	return class
}

// Transitions holds the chances of each class after 5 years, for a dead tree that is still standing.
type Transitions struct {
	LiveTo1   float64 `doc:"Chance that a tree that has just died reaches class 1" key:"live_to_1" label:"Live to 1" min:"0" max:"1" default:"0.29" sortie:"sd_snagDecompLiveTo1Prob"`
	LiveTo2   float64 `doc:"Chance that a tree that has just died reaches class 2" key:"live_to_2" label:"Live to 2" min:"0" max:"1" default:"0.229" sortie:"sd_snagDecompLiveTo2Prob"`
	LiveTo3   float64 `doc:"Chance that a tree that has just died reaches class 3" key:"live_to_3" label:"Live to 3" min:"0" max:"1" default:"0.196" sortie:"sd_snagDecompLiveTo3Prob"`
	LiveTo4   float64 `doc:"Chance that a tree that has just died reaches class 4" key:"live_to_4" label:"Live to 4" min:"0" max:"1" default:"0.124" sortie:"sd_snagDecompLiveTo4Prob"`
	LiveTo5   float64 `doc:"Chance that a tree that has just died reaches class 5" key:"live_to_5" label:"Live to 5" min:"0" max:"1" default:"0.161" sortie:"sd_snagDecompLiveTo5Prob"`
	Class1To1 float64 `doc:"Chance that a snag of class 1 stays in it" key:"class1_to_1" label:"Class 1 to 1" min:"0" max:"1" default:"0.045" sortie:"sd_snagDecomp1To1Prob"`
	Class1To2 float64 `doc:"Chance that a snag of class 1 reaches class 2" key:"class1_to_2" label:"Class 1 to 2" min:"0" max:"1" default:"0.186" sortie:"sd_snagDecomp1To2Prob"`
	Class1To3 float64 `doc:"Chance that a snag of class 1 reaches class 3" key:"class1_to_3" label:"Class 1 to 3" min:"0" max:"1" default:"0.329" sortie:"sd_snagDecomp1To3Prob"`
	Class1To4 float64 `doc:"Chance that a snag of class 1 reaches class 4" key:"class1_to_4" label:"Class 1 to 4" min:"0" max:"1" default:"0.166" sortie:"sd_snagDecomp1To4Prob"`
	Class1To5 float64 `doc:"Chance that a snag of class 1 reaches class 5" key:"class1_to_5" label:"Class 1 to 5" min:"0" max:"1" default:"0.274" sortie:"sd_snagDecomp1To5Prob"`
	Class2To2 float64 `doc:"Chance that a snag of class 2 stays in it" key:"class2_to_2" label:"Class 2 to 2" min:"0" max:"1" default:"0.165" sortie:"sd_snagDecomp2To2Prob"`
	Class2To3 float64 `doc:"Chance that a snag of class 2 reaches class 3" key:"class2_to_3" label:"Class 2 to 3" min:"0" max:"1" default:"0.379" sortie:"sd_snagDecomp2To3Prob"`
	Class2To4 float64 `doc:"Chance that a snag of class 2 reaches class 4" key:"class2_to_4" label:"Class 2 to 4" min:"0" max:"1" default:"0.204" sortie:"sd_snagDecomp2To4Prob"`
	Class2To5 float64 `doc:"Chance that a snag of class 2 reaches class 5" key:"class2_to_5" label:"Class 2 to 5" min:"0" max:"1" default:"0.252" sortie:"sd_snagDecomp2To5Prob"`
	Class3To3 float64 `doc:"Chance that a snag of class 3 stays in it" key:"class3_to_3" label:"Class 3 to 3" min:"0" max:"1" default:"0.351" sortie:"sd_snagDecomp3To3Prob"`
	Class3To4 float64 `doc:"Chance that a snag of class 3 reaches class 4" key:"class3_to_4" label:"Class 3 to 4" min:"0" max:"1" default:"0.346" sortie:"sd_snagDecomp3To4Prob"`
	Class3To5 float64 `doc:"Chance that a snag of class 3 reaches class 5" key:"class3_to_5" label:"Class 3 to 5" min:"0" max:"1" default:"0.303" sortie:"sd_snagDecomp3To5Prob"`
	Class4To4 float64 `doc:"Chance that a snag of class 4 stays in it" key:"class4_to_4" label:"Class 4 to 4" min:"0" max:"1" default:"0.527" sortie:"sd_snagDecomp4To4Prob"`
	Class4To5 float64 `doc:"Chance that a snag of class 4 reaches class 5" key:"class4_to_5" label:"Class 4 to 5" min:"0" max:"1" default:"0.473" sortie:"sd_snagDecomp4To5Prob"`
	Class5To5 float64 `doc:"Chance that a snag of class 5 stays in it" key:"class5_to_5" label:"Class 5 to 5" min:"0" max:"1" default:"1" sortie:"sd_snagDecomp5To5Prob"`
}

// transitionKeys names the first value of each row.
var transitionKeys = [classes + 1]string{
	"transitions.live_to_1", "transitions.class1_to_1", "transitions.class2_to_2",
	"transitions.class3_to_3", "transitions.class4_to_4", "transitions.class5_to_5",
}

func (t *Transitions) rows() [classes + 1]shares {
	return [...]shares{
		{t.LiveTo1, t.LiveTo2, t.LiveTo3, t.LiveTo4, t.LiveTo5},
		{t.Class1To1, t.Class1To2, t.Class1To3, t.Class1To4, t.Class1To5},
		{0, t.Class2To2, t.Class2To3, t.Class2To4, t.Class2To5},
		{0, 0, t.Class3To3, t.Class3To4, t.Class3To5},
		{0, 0, 0, t.Class4To4, t.Class4To5},
		{0, 0, 0, 0, t.Class5To5},
	}
}

// InitialClass shares the first snags of one species and size among the decay classes.
type InitialClass struct {
	Species param.Species `doc:"The species"`
	Above   float64       `doc:"The row is for snags above this DBH" unit:"cm" min:"0" default:"0"`
	UpTo    float64       `doc:"The row is for snags up to this DBH" unit:"cm" above:"0" default:"200"`
	Class1  float64       `doc:"Share of them in class 1" label:"Class 1" min:"0" max:"1" default:"0.2"`
	Class2  float64       `doc:"Share of them in class 2" label:"Class 2" min:"0" max:"1" default:"0.2"`
	Class3  float64       `doc:"Share of them in class 3" label:"Class 3" min:"0" max:"1" default:"0.2"`
	Class4  float64       `doc:"Share of them in class 4" label:"Class 4" min:"0" max:"1" default:"0.2"`
	Class5  float64       `doc:"Share of them in class 5" label:"Class 5" min:"0" max:"1" default:"0.2"`
}

func (c *InitialClass) shares() *shares {
	return &shares{c.Class1, c.Class2, c.Class3, c.Class4, c.Class5}
}

func (c *InitialClass) check(key string) error {
	if c.UpTo <= c.Above {
		return param.Problemf(param.Join(key, "up_to"), "no DBH is above %g cm and up to %g cm; raise it", c.Above, c.UpTo)
	}
	return c.shares().check(key)
}

// Populate implements engine.Populator. A snag that no row covers is treated as if it had just died.
func (b *Decay) Populate(t *engine.Tick) error {
	trees := b.trees
	return trees.Each(t.Pool, b.scope, func(row int) error {
		class := &b.class.V[row]
		if *class < 0 || *class > classes {
			return fmt.Errorf("there is no decay class %d; give it one from 1 to %d in the tree map", *class, classes)
		}
		if trees.Stage.V[row] != forest.Snag {
			return nil
		}
		if len(b.Initial) == 0 {
			*class = max(*class, 1)
		}
		draws, dbh := t.Random.Stream(trees.ID.V[row]), trees.DBH.V[row]
		for _, c := range b.Initial {
			if int(c.Species) == trees.SpeciesOf(row) && dbh > float32(c.Above) && dbh <= float32(c.UpTo) {
				*class = c.shares().draw(&draws)
			}
		}
		return nil
	})
}
