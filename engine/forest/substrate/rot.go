package substrate

import "slices"

// Classes is the number of decay classes through which a log passes.
const Classes = 5

// rot says what one step does to the logs of one species group and size, which are held by decay
// class and by their age in it, in steps.
type rot struct {
	// stay[class][age] is the share that is still in its class a step later.
	stay  [Classes][]float32
	flows []flow
}

// flow is the share of a class's logs, by their age, that ends the step in a later class, aged 0 or 1.
type flow struct {
	from, to, arrivalAge int
	share                []float32
}

// arrivals holds shares by decay class and by age, which is 0 or 1 step.
type arrivals [Classes][2]float64

func newRot(curves [Classes]Decay, ages, years int) *rot {
	const gone = 1e-5 // an age with a smaller share left is dropped
	r := &rot{}
	for class, curve := range curves {
		r.stay[class] = make([]float32, ages)
		fates, byAge := fatesOfEntering(curves, class+1, years), make([]arrivals, ages)
		for age := range ages {
			start := curve.left(float64(age * years))
			if start < gone {
				break
			}
			left := 1.0
			for year := 1; year <= years; year++ {
				next := curve.left(float64(age*years+year)) / start
				if age == ages-1 && year == years {
					next = 0 // the lifetime is over
				}
				byAge[age].add(&fates[years-year], left-next)
				left = next
			}
			r.stay[class][age] = float32(left)
		}
		r.addFlows(class, byAge)
	}
	return r
}

func (a *arrivals) add(other *arrivals, weight float64) {
	for class := range a {
		a[class][0] += weight * other[class][0]
		a[class][1] += weight * other[class][1]
	}
}

func (r *rot) addFlows(from int, byAge []arrivals) {
	for to := from + 1; to < Classes; to++ {
		for arrivalAge := range 2 {
			f := flow{from, to, arrivalAge, make([]float32, len(byAge))}
			for age := range byAge {
				f.share[age] = float32(byAge[age][to][arrivalAge])
			}
			if slices.Max(f.share) > 0 {
				r.flows = append(r.flows, f)
			}
		}
	}
}

// fatesOfEntering tells where a log ends the step if it enters a class with 0, 1, ... years of the
// step to go. Its age is then rounded to whole steps.
func fatesOfEntering(curves [Classes]Decay, class, years int) []arrivals {
	fates := make([]arrivals, years)
	// held[c][n] has been in class c for n years. The last row takes what rots away.
	var held, staying [Classes + 1][]float64
	for c := range held {
		held[c], staying[c] = make([]float64, years+1), make([]float64, years+1)
		for n := 0; c < Classes && n <= years; n++ {
			// As in SORTIE-ND, within a step the share left after n years serves as the chance of lasting the nth.
			staying[c][n] = curves[c].left(float64(n))
		}
	}
	held[class][0] = 1
	for passed := range years {
		for c := Classes - 1; c >= class; c-- {
			for n := passed; n >= 0; n-- {
				share := held[c][n]
				older := min(max(float64(2*n-years+1)/2, 0), 1) // a half at exactly half a step
				fates[passed][c][0] += share * (1 - older)
				fates[passed][c][1] += share * older
				held[c][n], held[c][n+1] = 0, share*staying[c][n+1]
				held[c+1][0] += share * (1 - staying[c][n+1])
			}
		}
	}
	return fates
}

// advance takes logs one step on. Each class has a run of values by age, of which only the first
// few, as many as are used, can be above zero. totals holds each class's sum, before and after.
func (r *rot) advance(logs []float32, used int, totals []float32) {
	ages := len(logs) / Classes
	var arrived [Classes][2]float32
	for i := range r.flows {
		f := &r.flows[i]
		if totals[f.from] == 0 {
			continue
		}
		sum, share := float32(0), f.share[:used]
		for age, area := range logs[f.from*ages:][:used] {
			sum += area * share[age]
		}
		arrived[f.to][f.arrivalAge] += sum
	}
	for class, stay := range r.stay {
		run := logs[class*ages:][:ages]
		if totals[class] > 0 {
			totals[class] = grow(run, stay, used)
		}
		totals[class] += arrived[class][0] + arrived[class][1]
		run[0] = arrived[class][0]
		run[1] += arrived[class][1]
	}
}

// grow makes each of the used values of a run one step older, and keeps the given share of it.
// It returns their new sum.
func grow(run, stay []float32, used int) (total float32) {
	stay = stay[:min(used, len(run)-1)]
	before, after := run[:len(stay)], run[1:][:len(stay)]
	for age := len(stay) - 1; age >= 0; age-- {
		left := float32(before[age] * stay[age])
		after[age], total = left, total+left
	}
	run[0] = 0
	return total
}
