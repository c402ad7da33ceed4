package memory

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"syscall"
)

// reported returns a size that a file of the kernel gives in kB.
func reported(file, name string) (size int64, found bool) {
	text, _ := os.ReadFile(file) // then it is not found
	_, line, _ := bytes.Cut(text, []byte("\n"+name+":"))
	_, err := fmt.Fscan(bytes.NewReader(line), &size)
	return size << 10, err == nil
}

// unclaimed returns what the machine can still give without swapping.
func unclaimed() int64 {
	if size, found := reported("/proc/meminfo", "MemAvailable"); found {
		return size
	}
	return math.MaxInt64
}

// addressRoom returns the heap that ulimit -v and -d leave room for. Go reserves over a gigabyte of
// addresses as it starts, and a large array cannot use the gaps that smaller ones left.
func addressRoom() int64 {
	const heapStep = 64 << 20 // Go takes addresses for its heap in such pieces
	room := int64(math.MaxInt64)
	for resource, name := range map[int]string{syscall.RLIMIT_AS: "VmSize", syscall.RLIMIT_DATA: "VmData"} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			taken, _ := reported("/proc/self/status", name)
			room = min(room, allocated()+max(int64(limit.Cur)-taken-heapStep, 0)/3*2)
		}
	}
	return room
}

// wantHugePages is only advice. Go starts a large array at the start of a page, as the kernel asks.
func wantHugePages(array []byte) { _ = syscall.Madvise(array, syscall.MADV_HUGEPAGE) }
