package replay

import (
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
)

func smallForest(t *testing.T, settings ...string) *engine.Project {
	return enginetest.Open(t, "example:forest", append(settings, "site.width=48", "site.height=48", "run.length=100 years")...)
}

// runThrough checkpoints as often as the budget allows, and returns the digest at each step.
func runThrough(t *testing.T, line *Timeline, digests []string) []string {
	for digests = append(digests, line.Sim().Digest()); !line.Sim().Done(); digests = append(digests, line.Sim().Digest()) {
		line.gap = 0
		enginetest.Must(t, line.Step(t.Context()))
	}
	return digests
}

func expectPast(t *testing.T, line *Timeline, digests []string) {
	t.Helper()
	for _, step := range []int64{13, 0, 20, 7, 8, 1, 19, 10, 9, 11, 20} {
		if enginetest.Must(t, line.Seek(t.Context(), step)); line.Sim().Digest() != digests[step] {
			t.Errorf("step %d is not as it was", step)
		}
	}
}

func TestEveryStepComesBackWithinAnyBudget(t *testing.T) {
	for _, budget := range []int{1, 100_000, Budget} {
		line, err := Start(t.Context(), smallForest(t), 2, budget)
		enginetest.Must(t, err)
		digests := runThrough(t, line, nil)
		if line.Size() > budget || budget > 1 && line.Size() == 0 {
			t.Errorf("the checkpoints take %d bytes of %d", line.Size(), budget)
		}
		expectPast(t, line, digests)
		expectPast(t, line.Fork(1), digests)
		if digests[20] != enginetest.Run(t, smallForest(t), 1).Digest() {
			t.Error("the timeline changed the run")
		}
	}
}

func TestABranchKeepsThePastAndChangesTheFuture(t *testing.T) {
	line, err := Start(t.Context(), smallForest(t), 2, Budget)
	enginetest.Must(t, err)
	trunk := runThrough(t, line, nil)
	enginetest.Must(t, line.Seek(t.Context(), 10))

	enginetest.Mentions(t, line.Branch(enginetest.Open(t, "example:forest")), "from the start")
	enginetest.Mentions(t, line.Branch(smallForest(t, "behavior.dispersal.off=true", "behavior.establishment.off=true")), "from the start")
	enginetest.Must(t, line.Branch(smallForest(t, "behavior.adult-mortality.rate=0.1")))
	branch := runThrough(t, line, trunk[:10:10])
	if branch[10] != trunk[10] || branch[11] == trunk[11] {
		t.Error("the branch does not part from the trunk at step 10")
	}
	expectPast(t, line, branch)
}
