package sched

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
)

// job is a loop that threads share. Each begins with a stretch of the pieces, which is much the
// same in the next loop over those items, and then takes from the ends of the others'.
type job struct {
	ctx     context.Context
	n, size int
	work    func(Piece) error
	hands   []hand
	// open is read-locked by each helper at work, and locked for good when the job ends.
	open sync.RWMutex

	// failed is the earliest piece known to have failed. Only those before it are still run.
	failed atomic.Int64
	mu     sync.Mutex
	err    error
}

// hand holds a worker's pieces that nobody has begun: the first in its low half, and their end in the high.
type hand struct {
	pieces atomic.Uint64
	_      [56]byte // keeps two off one cache line
}

func newJob(p Pool, n, size int, work func(Piece) error) *job {
	pieces := Pieces(n, size)
	j := &job{ctx: p.ctx, n: n, size: size, work: work, hands: make([]hand, min(p.threads, pieces))}
	for i := range j.hands {
		j.hands[i].pieces.Store(uint64(Pieces(i*pieces, len(j.hands))) | uint64(Pieces((i+1)*pieces, len(j.hands)))<<32)
	}
	j.failed.Store(math.MaxInt64)
	return j
}

// draw takes the first piece for the hand's owner, and the last for anybody else.
func (h *hand) draw(own bool) (number int, found bool) {
	for {
		held := h.pieces.Load()
		first, end := int(uint32(held)), int(held>>32)
		switch {
		case first == end:
			return 0, false
		case own && h.pieces.CompareAndSwap(held, held+1):
			return first, true
		case !own && h.pieces.CompareAndSwap(held, held-1<<32):
			return end - 1, true
		}
	}
}

// join is take for a helper, which may come too late.
func (j *job) join(worker int) {
	if j.open.TryRLock() {
		j.take(worker)
		j.open.RUnlock()
	}
}

func (j *job) take(worker int) {
	for i := range j.hands {
		h := &j.hands[(worker+i)%len(j.hands)]
		for number, found := h.draw(i == 0); found; number, found = h.draw(i == 0) {
			if int64(number) > j.failed.Load() {
				continue
			}
			if err := runPiece(j.ctx, j.work, pieceOf(j.n, j.size, number, worker)); err != nil {
				j.fail(number, err)
			}
		}
	}
}

func (j *job) fail(number int, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if int64(number) < j.failed.Load() {
		j.err = err
		j.failed.Store(int64(number))
	}
}
