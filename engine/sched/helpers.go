package sched

import (
	"sync/atomic"
	"time"
)

const (
	// patience is how long a thread with nothing to do keeps looking before it sleeps. Waking one
	// can take longer than a whole phase of a daily model.
	patience = 300 * time.Microsecond
	// A thread that loses its core while it looks is in another program's way, so for a time none looks.
	preempted, restraint = time.Millisecond, 100 * time.Millisecond
)

var (
	// lookouts counts the helpers that are looking for work and have not been promised any.
	lookouts atomic.Int32
	offers   = make(chan share, MaxThreads)

	epoch           = time.Now()
	restrainedUntil atomic.Int64
)

// share is one worker's part in a job.
type share struct {
	job    *job
	worker int
}

func (j *job) enlist(worker int) {
	if takeLookout() {
		offers <- share{j, worker}
	} else {
		go help(share{j, worker})
	}
}

func takeLookout() bool {
	for n := lookouts.Load(); n > 0; n = lookouts.Load() {
		if lookouts.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

func help(s share) {
	for {
		if s.job.open.TryRLock() {
			s.job.take(s.worker)
			s.job.open.RUnlock()
		}
		if !s.job.spins {
			return
		}
		if lookouts.Add(1); spinUntil(s.takeOffer) {
			continue
		}
		if takeLookout() {
			return
		}
		s = <-offers
	}
}

func (s *share) takeOffer() bool {
	select {
	case *s = <-offers:
		return true
	default:
		return false
	}
}

// close waits for the helpers that are at work. One that comes later finds the job closed.
func (j *job) close() {
	if !j.open.TryLock() && (!j.spins || !spinUntil(j.open.TryLock)) {
		j.open.Lock()
	}
}

func spinUntil(done func() bool) bool {
	const looksPerClockReading = 200
	began := time.Since(epoch)
	for now := began; now-began < patience && int64(now) > restrainedUntil.Load(); {
		for range looksPerClockReading {
			if done() {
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
