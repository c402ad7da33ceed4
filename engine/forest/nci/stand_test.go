package nci_test

import (
	"fmt"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
	"alma/engine/space"
)

var species = []string{"Fir", "Oak"}

type tree struct {
	species        int
	stage, members string
	x, y, diameter float64
}

// stand returns a project of one year in which adults grow by 1 cm times the effects.
func stand(t testing.TB, plot space.Plot, trees []tree, settings ...string) *engine.Project {
	t.Helper()
	var text strings.Builder
	edges := map[bool]string{true: "torus", false: "bounded"}[plot.Torus]
	fmt.Fprintf(&text, "species = ['Fir', 'Oak']\nrun.length = '1 year'\nsite = { width = %v, height = %v, edges = %q }\n", plot.Width, plot.Height, edges)
	text.WriteString("climate = { temperature = 6.85, precipitation = 800, water_deficit = 200, nitrogen_deposition = 4, long_term.temperature = 5.85 }\n")
	text.WriteString("trees.step = '1 year'\ntrees.map = [\n")
	for _, tr := range trees {
		fmt.Fprintf(&text, "{ species = %q, stage = %q, x = %v, y = %v, diameter = %v, members = %q },\n", species[tr.species], tr.stage, tr.x, tr.y, tr.diameter, tr.members)
	}
	text.WriteString("]\n[[behavior]]\nid = 'light'\nkind = 'constant-light'\napply = { adult = 'all' }\n")
	text.WriteString("[[behavior]]\nid = 'nci'\nkind = 'nci-growth'\nmax_growth = 1\nsize.effect = 'none'\ncrowding.effect = 'none'\n")
	p := enginetest.Parse(t, text.String())
	for _, setting := range settings {
		for one := range strings.SplitSeq(setting, "; ") {
			enginetest.Must(t, p.Set("behavior."+one))
		}
	}
	return p
}

// prefixed makes settings of NCI growth from a list with semicolons.
func prefixed(settings string) string { return "nci." + strings.ReplaceAll(settings, "; ", "; nci.") }

// effects returns the product of the effects on each tree in the last step.
func effects(t testing.TB, p *engine.Project) []float32 {
	t.Helper()
	products := enginetest.Run(t, p, 1).Populations()[0].(*forest.Trees).Member("growth").Floats()
	for i := range products {
		products[i] /= 5 // mm of radius in a cm of diameter
	}
	return products
}
