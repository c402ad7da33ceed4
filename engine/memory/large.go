package memory

import "unsafe"

// Make is make for a slice that may be large and read at scattered places. With huge pages, each such
// read spends less than half as long on finding its page.
func Make[T any](length, capacity int) []T {
	const large = 4 << 20
	items := make([]T, length, capacity)
	if size := uintptr(capacity) * unsafe.Sizeof(items[0]); size >= large {
		wantHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), size))
	}
	return items
}
