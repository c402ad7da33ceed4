package disturbance

import (
	"slices"
	"testing"
)

func TestSpotsStartAfreshInEachCell(t *testing.T) {
	got, want := spotsBetween(3, 17, 8, 3), []float64{4, 7, 9, 12, 15}
	if !slices.Equal(got, want) {
		t.Errorf("the spots are %v, want %v", got, want)
	}
}
