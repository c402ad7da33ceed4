package light

import "math"

// tangents holds those of the whole degrees. The last is infinite in effect.
var tangents = func() (table [91]float64) {
	for i := range table {
		table[i] = math.Tan(float64(i) * degree)
	}
	table[45] = 1 + 1e-6 // the diagonals of a planting grid fall just short of it, as in SORTIE-ND
	return table
}()

// degreeSteps divides rise/(rise + run) finely enough that no step holds two whole degrees.
const degreeSteps = 256

var degreesAtStep = func() (table [degreeSteps + 1]uint8) {
	for i := range table {
		table[i] = uint8(min(math.Atan2(float64(i), float64(degreeSteps-i))/degree-1e-9, 89))
	}
	return table
}()

// count returns 1 for true, and compiles to no branch. Those on angles would be mispredicted.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// wholeDegrees returns the angle of a slope, rounded down and at most 89.
func wholeDegrees(rise, run float64) int {
	angle := int(degreesAtStep[int(degreeSteps*rise/(rise+run))])
	return min(angle+count(rise >= tangents[angle+1]*run), 89)
}

// wholeBearing returns the direction of an offset in degrees clockwise from north, rounded down.
func wholeBearing(east, north float64) int {
	western := count(east < 0) | count(east == 0)&count(north < 0)
	second := count(east*north < 0) | count(north == 0) // within its half of the compass
	sides := [2]float64{math.Abs(east), math.Abs(north)}
	return 180*western + 90*second + wholeDegrees(sides[second], sides[1-second])
}
