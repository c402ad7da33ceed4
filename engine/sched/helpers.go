package sched

import (
	"sync/atomic"
	"time"
)

// patience is how long a thread with nothing to do keeps looking before it sleeps. Waking one
// can take longer than a whole phase of a daily model.
const patience = 300 * time.Microsecond

var (
	// lookouts counts the helpers that are looking for work and have not been promised any.
	lookouts atomic.Int32
	offers   = make(chan share, MaxThreads)
)

// share is one worker's part in a job.
type share struct {
	job    *job
	worker int
}

func (j *job) enlist(worker int) {
	j.helpers.Add(1)
	j.busy.Add(1)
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
		s.job.take(s.worker)
		// Without a core to itself, a lookout would only keep others from working.
		stays := s.job.spins
		if stays {
			lookouts.Add(1)
		}
		s.job.busy.Add(-1)
		s.job.helpers.Done()
		if !stays {
			return
		}
		if spinUntil(func() bool { return tryOffer(&s) }) {
			continue
		}
		if takeLookout() {
			return
		}
		s = <-offers
	}
}

func tryOffer(s *share) bool {
	select {
	case *s = <-offers:
		return true
	default:
		return false
	}
}

func (j *job) awaitHelpers() {
	if !j.spins || !spinUntil(func() bool { return j.busy.Load() == 0 }) {
		j.helpers.Wait()
	}
}

func spinUntil(done func() bool) bool {
	const looksPerClockReading = 200
	for began := time.Now(); time.Since(began) < patience; {
		for range looksPerClockReading {
			if done() {
				return true
			}
		}
	}
	return false
}
