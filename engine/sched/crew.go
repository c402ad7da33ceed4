package sched

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// patience is how long a thread with nothing to do keeps looking before it sleeps. Waking one
	// can take longer than a whole phase of a daily model. After each spell it lets other goroutines run.
	patience, spell = 2 * time.Millisecond, 100 * time.Microsecond
	// A thread that loses its core while it looks is in another program's way, so for a time none looks.
	preempted, restraint = time.Millisecond, 20 * time.Millisecond
)

var (
	epoch           = time.Now()
	restrainedUntil atomic.Int64
)

// crew is the threads that help a pool's caller. Each keeps its worker number from job to job, and
// with it the same data in its core's cache.
type crew struct {
	// spins is set if each thread has a core.
	spins bool
	// awake says, by worker, whether its goroutine exists.
	awake []atomic.Bool
	job   atomic.Pointer[job]
}

// run does a job on the caller's thread, and on the others unless they have one already.
func (c *crew) run(j *job) {
	if !c.job.CompareAndSwap(nil, j) {
		j.take(0)
		return
	}
	for worker := 1; worker < len(j.hands); worker++ {
		if awake := &c.awake[worker]; !awake.Load() && awake.CompareAndSwap(false, true) {
			go c.help(worker)
		}
	}
	j.take(0)
	c.job.Store(nil)
	if !c.await(j.open.TryLock) {
		j.open.Lock()
	}
}

func (c *crew) help(worker int) {
	var j *job
	findsAnother := func() bool {
		next := c.job.Load()
		if next == nil || next == j || worker >= len(next.hands) {
			return false
		}
		j = next
		return true
	}
	for {
		for c.await(findsAnother) {
			j.join(worker)
		}
		// A job that came just now has seen this worker awake.
		if c.awake[worker].Store(false); !findsAnother() || !c.awake[worker].CompareAndSwap(false, true) {
			return
		}
		j.join(worker)
	}
}

// await looks once, and goes on looking for a while if there is a core to spare.
func (c *crew) await(done func() bool) bool {
	for range patience / spell {
		if done() {
			return true
		}
		if !c.spins || int64(time.Since(epoch)) < restrainedUntil.Load() {
			break
		}
		if spin(done) {
			return true
		}
		runtime.Gosched()
	}
	return false
}

// spin looks for one spell.
func spin(done func() bool) bool {
	const looksPerClockReading = 20
	began := time.Since(epoch)
	for now := began; now-began < spell; {
		for range looksPerClockReading {
			if relax(); done() {
				return true
			}
		}
		before := now
		if now = time.Since(epoch); now-before > preempted {
			restrainedUntil.Store(int64(now + restraint))
		}
	}
	return false
}
