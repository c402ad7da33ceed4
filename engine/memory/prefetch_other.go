//go:build !amd64

package memory

// Prefetch is only a hint, which other processors go without.
func Prefetch[T any]([]T, []int32) {}
