//go:build !amd64

package nci

func (q *query) sumPowers(weights []float32, ofSize, ofSquare float32) float32 {
	return q.sumPortable(weights, ofSize, ofSquare)
}

func (q *query) pickInRuns(c *crowd) int { return q.pickPortable(c) }
