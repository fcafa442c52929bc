package source

import (
	"crypto/sha256"
	"sync"

	"assay/callgraph/internal/ir"
)

// Cache keeps lowered files by path and content. It is safe for concurrent use.
//
// It holds two generations: when the newer is full the older is dropped, so a
// file stays for as long as it is used once in each.
type Cache struct {
	mu           sync.Mutex
	newer, older map[cacheKey]*ir.File
	size, limit  int // bytes of source in the newer generation
}

type cacheKey struct {
	path    string
	content [sha256.Size]byte
}

// NewCache returns a cache for the lowered form of at most twice limit bytes of source.
func NewCache(limit int) *Cache {
	return &Cache{newer: map[cacheKey]*ir.File{}, limit: limit}
}

// get returns the cached file, or else what lower gives. A nil Cache keeps nothing.
func (c *Cache) get(path string, content []byte, lower func() *ir.File) *ir.File {
	if c == nil {
		return lower()
	}
	key := cacheKey{path, sha256.Sum256(content)}
	c.mu.Lock()
	file, older := c.newer[key], c.older[key]
	c.mu.Unlock()
	if file != nil {
		return file
	}
	if file = older; file == nil {
		file = lower()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size += len(content); c.size > c.limit {
		c.newer, c.older, c.size = map[cacheKey]*ir.File{}, c.newer, len(content)
	}
	c.newer[key] = file
	return file
}
