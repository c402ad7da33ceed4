package sched

import (
	"sync/atomic"
	"time"
)

var (
	// patience is how long a thread with nothing to do keeps looking before it sleeps. Waking one
	// can take longer than a whole phase of a daily model.
	patience = envd("PAT", 300)
	// hesitation is how long a helper leaves a job alone. A shorter one would lose more by moving
	// its data between cores than it gains.
	hesitation = envd("HES", 0)
)

const (
	// A thread that loses its core while it looks is in another program's way, so for a time none looks.
	preempted, restraint = time.Millisecond, 100 * time.Millisecond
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
	if !c.spinUntil(patience, j.open.TryLock) {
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
		for c.spinUntil(patience, findsAnother) {
			c.join(j, worker)
		}
		// A job that came just now has seen this worker awake.
		if c.awake[worker].Store(false); !findsAnother() || !c.awake[worker].CompareAndSwap(false, true) {
			return
		}
		c.join(j, worker)
	}
}

func (c *crew) join(j *job, worker int) {
	if !c.spinUntil(hesitation, func() bool { return c.job.Load() != j }) && j.open.TryRLock() {
		j.take(worker)
		j.open.RUnlock()
	}
}

// spinUntil looks once, and goes on looking for a while if there is a core to spare.
func (c *crew) spinUntil(while time.Duration, done func() bool) bool {
	const looksPerClockReading = 20
	if done() {
		return true
	}
	began := time.Since(epoch)
	for now := began; c.spins && now-began < while && int64(now) > restrainedUntil.Load(); {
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
