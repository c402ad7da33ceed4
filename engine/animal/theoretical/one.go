// Package theoretical holds the two test models of Topping and Duan (2024).
package theoretical

import (
	"math"

	"alma/engine"
	"alma/engine/animal"
	"alma/engine/clock"
	"alma/engine/column"
	"alma/engine/param"
)

const (
	adult  = 0
	source = "Topping and Duan 2024, Food and Ecological Systems Modelling Journal 5: e117593"
)

// OneKind is the model that shows what the order of agents does.
var OneKind = &engine.Kind{
	Name: "theoretical1", Title: "Theoretical1", Family: animal.Family, New: engine.Make[One], Source: source,
	Doc: "Animals share a food pool that is a little too small, and eat any much smaller animal that they meet. " +
		"In a fixed order the last in line go hungry, stay small and are eaten; in a shuffled order nobody falls behind.",
}

// One is Theoretical1.
type One struct {
	animal.Manager
	Animals     int     `doc:"Number at the start" min:"0" max:"50000000" default:"10000"`
	InitialSize float64 `doc:"Size of each at the start" above:"0" default:"50"`
	FoodEach    float64 `doc:"The pool is refilled each day to this much for each animal alive" min:"0" default:"1"`
	FoodMin     float64 `doc:"Least that an animal finds in a day, which it adds to its size" label:"Smallest meal" min:"0" default:"0.5"`
	FoodMax     float64 `doc:"Most that an animal finds in a day" label:"Largest meal" min:"0" default:"1.6"`
	EmptyPool   float64 `doc:"A pool with no more than this left feeds nobody" min:"0" default:"1.5"`
	SizeRatio   float64 `doc:"An animal eats one that it exceeds by at least this factor" min:"1" default:"1.2"`
	Gain        float64 `doc:"Share of the victim's size that the eater gains" min:"0" max:"1" default:"0.005"`

	size *column.Of[float64]
	pool float64
}

// Setup implements engine.Part.
func (b *One) Setup(s *engine.Setup) error {
	b.Manage(s, animal.Model{
		Every:   clock.Day,
		Stages:  []animal.LifeStage{{Name: "adult", Step: animal.Phase{Act: b.feed, Access: animal.Shared}}},
		DoFirst: b.refill,
		Measure: b.measureSizes,
	})
	b.size = animal.Member[float64](s, &b.Manager, "size", adult)
	if b.FoodMin > b.FoodMax {
		return param.Problemf("food_min", "it is above the largest meal of %v; lower it", b.FoodMax)
	}
	return nil
}

// Populate implements engine.Populator.
func (b *One) Populate(t *engine.Tick) error {
	_, err := b.Scatter(t, adult, b.Animals)
	for row := range b.size.V {
		b.size.V[row] = b.InitialSize
	}
	return err
}

func (b *One) refill(*engine.Tick) error {
	b.pool = b.FoodEach * float64(len(b.List(adult)))
	return nil
}

func (b *One) feed(a *animal.Agent) {
	size, list := b.size.V, b.List(adult)
	other := int(list[a.Random.Index(len(list))])
	if other != a.Row && size[a.Row] >= b.SizeRatio*size[other] && a.Kill(other) {
		size[a.Row] += b.Gain * size[other]
	}
	if b.pool > b.EmptyPool {
		meal := a.Random.Between(b.FoodMin, b.FoodMax)
		b.pool -= meal
		size[a.Row] += meal
	}
	a.Done()
}

var sizeMetrics = [...]*engine.Metric{
	{Name: "size_sd", Title: "Spread of sizes", Unit: "standard deviation", Featured: "adult"},
	{Name: "size_mean", Title: "Mean size", Unit: "food units"},
	{Name: "size_min", Title: "Smallest size", Unit: "food units"},
	{Name: "size_max", Title: "Largest size", Unit: "food units"},
}

func (b *One) measureSizes(samples []engine.Sample) []engine.Sample {
	// Sums are taken around one of the sizes, which keeps the variance from cancelling.
	var n, around, sum, squares, smallest, largest float64
	for row, size := range b.size.V {
		if !b.Alive(row) {
			continue
		}
		if n == 0 {
			around, smallest = size, size
		}
		n, sum, squares = n+1, sum+(size-around), squares+(size-around)*(size-around)
		if size < smallest {
			smallest = size
		} else if size > largest {
			largest = size
		}
	}
	shift := sum / max(n, 1)
	sd := math.Sqrt(max(0, squares-sum*shift) / max(n-1, 1))
	for i, value := range [...]float64{sd, around + shift, smallest, largest} {
		samples = append(samples, b.Sample(adult, sizeMetrics[i], value))
	}
	return samples
}
