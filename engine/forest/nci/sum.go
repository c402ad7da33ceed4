package nci

import (
	"math"

	"alma/engine/space"
)

// lanes is the number of neighbours that vector instructions take at once. The portable sum keeps
// as many subtotals and rounds at the same points, so both give the same bits.
const lanes = 8

// query picks a tree's neighbours from a crowd, and sums over them.
type query struct {
	runs []space.Run
	// width and height are infinite on a bounded plot, where no way leads round.
	x, y, width, height float32
	self                int32
	// near and far bound the squared distance.
	near, far, thickerThan float32

	// count neighbours were picked. Their columns have spare lanes at the end.
	count           int
	square, logSize []float32
	class           []int32
	// exponent is scratch space for the sum.
	exponent []float32
}

func newQuery(plot space.Plot) *query {
	if !plot.Torus {
		plot.Width, plot.Height = math.Inf(1), math.Inf(1)
	}
	return &query{width: float32(plot.Width), height: float32(plot.Height)}
}

// pick finds the neighbours within a radius.
func (q *query) pick(c *crowd, radius float64) {
	q.far = float32(radius * radius)
	q.runs = c.index.Runs(q.runs[:0], float64(q.x), float64(q.y), radius)
	room := lanes
	for _, run := range q.runs {
		room += int(run.High - run.Low)
	}
	if room > len(q.square) {
		q.square, q.logSize, q.class = make([]float32, 2*room), make([]float32, 2*room), make([]int32, 2*room)
		q.exponent = make([]float32, 2*room)
	}
	q.count = q.pickInRuns(c)
}

// sum adds up weights[class] × size^alpha / distance^beta over the picked neighbours.
func (q *query) sum(weights []float32, alpha, beta float64) float32 {
	return q.sumPowers(weights, float32(alpha), float32(-beta/2))
}

func (q *query) pickPortable(c *crowd) (count int) {
	for _, run := range q.runs {
		for i := run.Low; i < run.High; i++ {
			east, north := apart(c.x[i]-q.x, q.width), apart(c.y[i]-q.y, q.height)
			square := float32(east*east) + float32(north*north)
			// Storing every rival and keeping some avoids a branch that cannot be predicted.
			q.square[count], q.logSize[count], q.class[count] = square, c.logSize[i], c.class[i]
			count += bit(square <= q.far) & bit(square >= q.near) & bit(c.diameter[i] > q.thickerThan) & bit(c.row[i] != q.self)
		}
	}
	return count
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (q *query) sumPortable(weights []float32, ofSize, ofSquare float32) float32 {
	var totals [lanes]float32
	exponents := q.exponent[:q.count]
	log2(exponents, q.square)
	for i, logSquare := range exponents {
		exponents[i] = float32(ofSize*q.logSize[i]) + float32(ofSquare*logSquare)
	}
	exp2(exponents)
	for i, power := range exponents {
		totals[i%lanes] += float32(weights[q.class[i]] * power)
	}
	return ((totals[0] + totals[4]) + (totals[1] + totals[5])) + ((totals[2] + totals[6]) + (totals[3] + totals[7]))
}

func apart(offset, side float32) float32 {
	direct := math.Float32frombits(math.Float32bits(offset) &^ (1 << 31))
	if round := side - direct; round < direct {
		return round
	}
	return direct
}

const (
	mantissaBits = 23
	// rootHalfBits is the float32 √½, from which mantissas are counted to centre them on 1.
	rootHalfBits = 0x3f3504f3
	// roundsToWhole leaves a whole number in the low bits of any small float32 added to it.
	roundsToWhole   = 0x1.8p23
	largestExponent = 120
)

// The coefficients of x, x², ... in minimax fits of log2(1+x) for 1+x from √½ to √2, which is good
// to 3e-6, and of 2^x − 1 for x from −½ to ½, which is good to 1e-7.
var (
	logTerms = [6]float32{1.44271348, -0.721131848, 0.479348064, -0.367490253, 0.322154319, -0.206589889}
	expTerms = [5]float32{0.693146978, 0.240222421, 0.0555073375, 0.00967151287, 0.00132647239}
)

// linear returns a + b×x. The conversion keeps the compiler from fusing the two roundings.
func linear(a, b, x float32) float32 { return a + float32(b*x) }

// log2 fills logs with the logarithms of as many values.
func log2(logs, values []float32) {
	k := &logTerms
	for i, v := range values[:len(logs)] {
		bits := int32(math.Float32bits(v))
		whole := (bits - rootHalfBits) >> mantissaBits
		x := math.Float32frombits(uint32(bits-whole<<mantissaBits)) - 1
		square := x * x
		series := linear(linear(k[0], k[1], x), linear(linear(k[2], k[3], x), linear(k[4], k[5], x), square), square)
		logs[i] = linear(float32(whole), series, x)
	}
}

// exp2 replaces each value by 2 to its power.
func exp2(values []float32) {
	k := &expTerms
	for i, v := range values {
		if v > largestExponent {
			v = largestExponent
		} else if v < -largestExponent {
			v = -largestExponent
		}
		rounded := v + roundsToWhole
		x := v - (rounded - roundsToWhole)
		square := x * x
		power := linear(linear(1, k[0], x), linear(linear(k[1], k[2], x), linear(k[3], k[4], x), square), square)
		values[i] = math.Float32frombits(math.Float32bits(power) + math.Float32bits(rounded)<<mantissaBits)
	}
}
