package files

import (
	"os"
	"sync"
	"time"
)

// Cache keeps the last thing that was made from some files, until the key or one of them changes.
// The window builds a project after every edit, and must not read a large map each time.
type Cache[Key comparable, Value any] struct {
	mu     sync.Mutex
	key    Key
	stamps map[string]stamp
	value  *Value
}

type stamp struct {
	size     int64
	modified time.Time
}

// Get returns the value for a key, which callers share and so must not change.
func (c *Cache[Key, Value]) Get(key Key, paths []string, create func() (*Value, error)) (*Value, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	current, stamps := c.value != nil && c.key == key, map[string]stamp{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamps[path] = stamp{info.Size(), info.ModTime()}
		}
		before, known := c.stamps[path]
		current = current && known && before == stamps[path]
	}
	if current {
		return c.value, nil
	}
	value, err := create()
	if err == nil {
		c.key, c.stamps, c.value = key, stamps, value
	}
	return value, err
}
