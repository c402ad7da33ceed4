package almass

import (
	"math"

	"alma/engine"
)

// Farm is a line of a farm reference file.
type Farm struct {
	Place
	Number, Type int
}

// ReadFarms reads a farm reference file.
func ReadFarms(path string) ([]Farm, engine.Input, error) {
	t := open(path)
	var farms []Farm
	lines := map[int]int{}
	stated := t.count("farms")
	t.skipTitles()
	t.all(stated, func() {
		if len(t.words) != 2 {
			t.failf("the line has %d values and needs the farm's number and type, parted by spaces or tabs; correct it", len(t.words))
		}
		f := Farm{t.Place, t.whole("the farm's number", 0, math.MaxInt32), t.integer("the farm's type")}
		if line, listed := lines[f.Number]; listed {
			t.failf("farm %d is on line %d too; remove or renumber one of them", f.Number, line)
		}
		farms, lines[f.Number] = append(farms, f), f.Line
	})
	return farms, t.input, t.err
}

// Rotation is a .rot file.
type Rotation struct {
	Input engine.Input
	Crops []Name
	// Long marks the form that has the values below.
	Long      bool
	Stock     bool
	Intensity int
	Permanent []PermanentCrop
}

// PermanentCrop takes a part of a farm's fields out of its rotation.
type PermanentCrop struct {
	Name
	Percent float64
}

// ReadRotation reads the short or the long form, which begins with more than one number.
func ReadRotation(path string) (*Rotation, error) {
	t := open(path)
	r := &Rotation{Input: t.input}
	crop := func() Name {
		text := t.word("a crop")
		return Name{t.Place, text}
	}
	ahead := *t
	ahead.word("the number of crops")
	if r.Long = ahead.atNumber(); r.Long {
		r.Stock = t.whole("the mark of a stock farm", 0, 1) == 1
		r.Intensity = t.whole("the intensity", 0, 2)
		total := 0.0
		for range t.whole("the number of permanent crops", 0, 1000) {
			p := PermanentCrop{crop(), t.real("a permanent crop's percentage")}
			if total += p.Percent; p.Percent < 0 || total > 100 {
				t.failf("the permanent crops' percentages must be at least 0 and add up to at most 100; correct them")
			}
			r.Permanent = append(r.Permanent, p)
		}
	}
	t.all(t.count("crops"), func() { r.Crops = append(r.Crops, crop()) })
	if len(r.Crops) == 0 {
		t.failf("the rotation has no crops; add one")
	}
	return r, t.err
}
