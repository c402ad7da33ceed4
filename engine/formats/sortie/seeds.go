package sortie

import (
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/forest/dispersal"
	"alma/engine/param"
)

func init() {
	irregular[dispersal.SpatialKind] = func(im *importer, c *engine.Component, values *element) {
		dropUnusedCrops(im, c, values)
		im.note("NonGapDisperse throws every seed due east, as SORTIE-ND 7.06 does by mistake, so that the forest is the same. "+
			"Set %s.due_east to false for seeds in every direction.", c.Path())
	}
	irregular[dispersal.GapKind] = dropUnusedCrops
}

// dropUnusedCrops leaves each species one STR and beta for each cover. Older files hold a pair for
// each kernel, of which the author meant the pair of the kernel chosen.
func dropUnusedCrops(im *importer, c *engine.Component, values *element) {
	dropped := false
	for _, cover := range []string{"Canopy", "Gap"} {
		kernels := values.find("di_" + cover + "Function")
		for i := 0; kernels != nil && i < len(kernels.children); i++ {
			chosen, other := "di_weibull", "di_lognormal"
			if code, _ := param.ParseReal(kernels.children[i].text); code == float64(dispersal.LognormalKernel) {
				chosen, other = other, chosen
			}
			species := kernels.children[i].attribute("species")
			own := func(e *element) bool { return strings.EqualFold(e.attribute("species"), species) }
			for _, name := range []string{cover + "STR", cover + "Beta"} {
				if kept, unused := values.find(chosen+name), values.find(other+name); kept != nil && unused != nil &&
					slices.ContainsFunc(kept.children, own) && slices.ContainsFunc(unused.children, own) {
					unused.children, dropped = slices.DeleteFunc(unused.children, own), true
				}
			}
		}
	}
	if dropped {
		im.note("%s has STR and beta for both kernels. Each species uses those of its own kernel; SORTIE-ND 7.06 would use the lognormal ones.", c.Kind.Title)
	}
}
