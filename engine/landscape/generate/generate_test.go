package generate_test

import (
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"alma/engine/enginetest"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/generate"
	"alma/engine/param"
)

func usual() (f generate.Farmland) {
	param.Bind(&f, "", nil).Reset()
	return f
}

func TestAnyMapIsWhole(t *testing.T) {
	enginetest.Property(t, func(t *rapid.T) {
		f := usual()
		f.Seed, f.FieldSize = rapid.Int64().Draw(t, "seed"), rapid.Float64Range(0.1, 30).Draw(t, "field")
		f.FarmSize, f.RoadSpacing = rapid.Float64Range(1, 100).Draw(t, "farm"), rapid.Float64Range(0, 600).Draw(t, "roads")
		f.Hedges, f.Ponds = rapid.Float64Range(0, 1).Draw(t, "hedges"), rapid.Float64Range(0, 100).Draw(t, "ponds")
		side := rapid.OneOf(rapid.IntRange(1, 900), rapid.IntRange(500, 900))
		width, height := side.Draw(t, "width"), side.Draw(t, "height")
		m, err := f.Make(width, height)
		if err != nil {
			t.Fatal(err)
		}
		var area int64
		for i, p := range m.Polygons {
			if area += p.Area; m.At(int(p.X), int(p.Y)) != i || p.Habitat.Farmed() != (p.Farm != cover.NoFarm) {
				t.Fatalf("polygon %d is %+v", i, p)
			}
		}
		if area != int64(width*height) {
			t.Fatalf("the polygons cover %d m² of %d × %d m", area, width, height)
		}
	})
}

func TestSizesAndSharesAreThoseAskedFor(t *testing.T) {
	f := usual()
	f.FieldSize, f.Woods, f.Pasture, f.SetAside = 2, 0.2, 0.15, 0.1
	m, err := f.Make(4000, 3000)
	enginetest.Must(t, err)
	shares, counts, farms, fields := map[string]float64{}, map[string]float64{}, map[int32]bool{}, 0.0
	for _, p := range m.Polygons {
		name := p.Habitat.String()
		if p.Habitat.Group() == cover.Wood {
			name = "woods"
		}
		if p.Habitat.Farmed() || name == "woods" || name == "natural grass" {
			farms[p.Farm] = true
			fields++
		}
		shares[name] += float64(p.Area) / 12e6
		counts[name]++
	}
	for name, want := range map[string]float64{"woods": 0.2, "permanent pasture": 0.15, "permanent set-aside": 0.1, "field": 0.53} {
		// Roads, valleys and edges take about a twentieth.
		enginetest.Near(t, name, shares[name], 0.95*want, 0.06*want)
	}
	enginetest.Near(t, "the mean field", 1200/fields, 2, 0.1)
	enginetest.Near(t, "the mean farm", 1200/float64(len(farms)), 80, 20)
	enginetest.Near(t, "ponds", counts["pond"], 24, 1)
	for _, name := range []string{"hedge", "field boundary", "roadside verge", "small road", "stream", "building", "garden"} {
		if counts[name] == 0 {
			t.Errorf("there is no %s", name)
		}
	}
}

func TestTheSeedChoosesTheMap(t *testing.T) {
	f := usual()
	first, _ := f.Make(800, 800)
	again, _ := f.Make(800, 800)
	f.Seed++
	other, _ := f.Make(800, 800)
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, other) {
		t.Error("a seed must give one map, and another seed another")
	}
}

func TestImpossibleLandIsRefused(t *testing.T) {
	f := usual()
	f.Woods = 0.9
	_, err := f.Make(100, 100)
	enginetest.Mentions(t, err, "add up to over 1")
	f.FieldSize = 0.1
	_, err = f.Make(50_000, 50_000)
	enginetest.Mentions(t, err, "field_size", "2500000 fields")
	_, err = f.Make(60_000, 10)
	enginetest.Mentions(t, err, "from 1 to 50000 m")
}

func BenchmarkTenKilometres(b *testing.B) {
	for _, size := range []float64{4, 0.4} {
		b.Run(fmt.Sprint(size, " ha"), func(b *testing.B) {
			f := usual()
			f.FieldSize = size
			for b.Loop() {
				m, err := f.Make(10_000, 10_000)
				enginetest.Must(b, err)
				b.ReportMetric(float64(len(m.Polygons)), "polygons")
			}
		})
	}
}
