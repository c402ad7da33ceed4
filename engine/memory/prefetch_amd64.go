package memory

import "unsafe"

// Prefetch asks the processor for some items that will soon be used, and does not wait for them.
func Prefetch[T any](items []T, rows []int32) {
	prefetch(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(items[0]), rows)
}

//go:noescape
func prefetch(items unsafe.Pointer, size uintptr, rows []int32)
