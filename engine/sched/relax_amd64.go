package sched

// relax leaves the core for a moment to any other thread that shares it.
func relax()
