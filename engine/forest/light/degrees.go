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

// wholeDegrees returns the angle of a slope, rounded down and at most 89.
func wholeDegrees(rise, run float64) int {
	angle := int(degreesAtStep[int(degreeSteps*rise/(rise+run))])
	if angle < 89 && rise >= tangents[angle+1]*run {
		angle++
	}
	return angle
}

// wholeBearing returns the direction of an offset in degrees clockwise from north, rounded down.
func wholeBearing(east, north float64) int {
	switch {
	case east >= 0 && north > 0:
		return wholeDegrees(east, north)
	case east > 0:
		return 90 + wholeDegrees(-north, east)
	case north < 0:
		return 180 + wholeDegrees(-east, -north)
	}
	return 270 + wholeDegrees(north, -east)
}
