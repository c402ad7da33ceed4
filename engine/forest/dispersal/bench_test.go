package dispersal_test

import (
	"testing"

	"alma/engine/enginetest"
)

func BenchmarkReferenceStand(b *testing.B) {
	p := enginetest.Open(b, enginetest.Reference(b, "sortie/bench/dispersal.xml"))
	for b.Loop() {
		enginetest.Run(b, p, 1)
	}
}
