package almass

import (
	"crypto/sha256"
	"io"
)

// hashingReader hashes what it reads, beside the work of its caller. Hashing is a third of the
// time that a large raster takes to load.
type hashingReader struct {
	from io.Reader
	// A block goes to filled once it is read, and comes back through free once it is hashed.
	filled, free chan []byte
	done         chan []byte
	unread       []byte
}

// newHashingReader starts a goroutine, which sum ends.
func newHashingReader(from io.Reader) *hashingReader {
	const blockSize, blocks = 1 << 18, 8
	r := &hashingReader{from: from, filled: make(chan []byte, blocks), free: make(chan []byte, blocks), done: make(chan []byte)}
	for range blocks {
		r.free <- make([]byte, blockSize)
	}
	go func() {
		hash := sha256.New()
		for block := range r.filled {
			hash.Write(block)
			r.free <- block[:blockSize]
		}
		r.done <- hash.Sum(nil)
	}()
	return r
}

func (r *hashingReader) Read(to []byte) (n int, err error) {
	if len(r.unread) == 0 {
		block := <-r.free
		n, err = r.from.Read(block)
		if r.unread = block[:n]; n > 0 {
			err = nil // the next read meets it again
		}
		r.filled <- r.unread
	}
	n = copy(to, r.unread)
	r.unread = r.unread[n:]
	return n, err
}

// sum returns the SHA-256 of all that was read.
func (r *hashingReader) sum() []byte {
	close(r.filled)
	return <-r.done
}
