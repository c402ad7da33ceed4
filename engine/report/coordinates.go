package report

import (
	"strconv"
	"strings"
)

// onMap adds a map's origin to a coordinate in the plot. The sum has as many decimals as the two
// have between them, since a float32 could not hold it and a float64 would show noise.
func onMap(origin float64, inPlot string) string {
	if origin == 0 {
		return inPlot
	}
	const mostDecimals = 8
	v, _ := strconv.ParseFloat(inPlot, 64) // which a column wrote
	decimals := func(v float64) int {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
		return len(fraction)
	}
	return strconv.FormatFloat(origin+v, 'f', min(max(decimals(origin), decimals(v)), mostDecimals), 64)
}
