package catalog_test

import (
	"math"
	"slices"
	"testing"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/enginetest"
)

func TestEveryCurveCanBeDrawnFromTheDefaults(t *testing.T) {
	drawn := 0
	for _, kind := range slices.Concat(catalog.Sections, catalog.Behaviors) {
		p := enginetest.Parse(t, "species = ['Oak']")
		curved, ok := p.AddBehavior(kind, "drawn").Params.(engine.Curved)
		if !ok {
			continue
		}
		for _, c := range curved.Curves(p) {
			drawn++
			if y := c.At(0, (c.From+c.To)/4); !(y > 0) || math.IsInf(y, 0) {
				t.Errorf("%s: %s is %v", kind.Name, c.Title, y)
			}
		}
	}
	if drawn == 0 {
		t.Error("no kind has a curve")
	}
}
