package engine_test

import (
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
	"alma/engine/project"
)

func TestAKeptCopySharesWhatIsUnchanged(t *testing.T) {
	p := enginetest.Open(t, "example:forest")
	first := p.Keep(nil)
	if p.Keep(first) != first {
		t.Error("an unchanged project was copied")
	}
	enginetest.Must(t, p.Set("behavior.senescence.onset.Beech=70"))
	second := p.Keep(first)
	want := []engine.Difference{{Key: "behavior.senescence.onset.Beech", From: "65", To: "70"}}
	if got := engine.Compare(first, second); !slices.Equal(got, want) || second.Behavior("dispersal") != first.Behavior("dispersal") {
		t.Errorf("the differences are %v, or an unchanged behavior was copied", got)
	}
}

func TestABehaviorThatIsOffKeepsItsValuesAndNotesAndDoesNotRun(t *testing.T) {
	p := enginetest.Open(t, "example:forest", "run.length=10 years", "site.width=40", "behavior.adult-mortality.off=true")
	p.SetNote("behavior.adult-mortality.rate", "census")
	enginetest.Must(t, p.RenameBehavior(p.Behavior("adult-mortality"), "chance"))
	p, err := project.Parse(project.Marshal(p), "saved.toml")
	enginetest.Must(t, err)
	if !p.Behavior("chance").Off || p.Notes["behavior.chance.rate"] != "census" {
		t.Errorf("it came back on, or with the notes %v", p.Notes)
	}
	off := enginetest.Run(t, p, 1).Digest()
	if p.RemoveBehavior(p.Behavior("chance")); enginetest.Run(t, p, 1).Digest() != off || len(p.Notes) > 0 {
		t.Error("switching it off is not like removing it, or its note stayed")
	}
}

func TestOnlyBehaviorsThatAskForItStartEarly(t *testing.T) {
	p := lasting(2 * clock.Day)
	var early, usual []int64
	counting := func(counts *[]int64) func(string, *engine.Tick) error {
		return func(hook string, tick *engine.Tick) error {
			if hook == "run" {
				*counts = append(*counts, tick.Count)
			}
			return nil
		}
	}
	add(p, "land", func(s *engine.Setup) { s.Every(clock.Day); s.StartsEarly(3 * clock.Day) }, counting(&early))
	add(p, "birds", every(clock.Day), counting(&usual))
	if enginetest.Run(t, p, 1); !slices.Equal(early, []int64{-2, -1, 0, 1, 2}) || !slices.Equal(usual, []int64{1, 2}) {
		t.Errorf("the ticks were %v and %v", early, usual)
	}
}
