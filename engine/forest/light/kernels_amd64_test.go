package light_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/forest/light"
)

func TestVectorAndPortableKernelsGiveTheSameBits(t *testing.T) {
	if !*light.HasAVX2 {
		t.Skip("skipped: this CPU has only the portable kernels")
	}
	t.Cleanup(func() { *light.HasAVX2 = true })
	enginetest.Property(t, func(r *rapid.T) {
		p := planted(t, behavior("gli-light", anyFisheye(r)), anyStand(r, 25, 60), "site.width=25", "sky.beam_fraction=0.5", "sky.season_end=125",
			"site.edges="+rapid.SampledFrom([]string{"torus", "bounded"}).Draw(r, "edges"),
			"behavior.gli-light.taken_at="+rapid.SampledFrom([]string{"mid-crown", "crown top"}).Draw(r, "height"))
		*light.HasAVX2 = true
		vector := lightIn(t, p)
		*light.HasAVX2 = false
		if portable := lightIn(t, p); !slices.Equal(vector, portable) {
			r.Fatalf("AVX2 gives %v\nand the portable kernels %v", vector, portable)
		}
	})
}
