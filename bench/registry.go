package bench

import (
	"errors"
	"sync"
	"time"
)

// ErrFull means that every bench is in use.
var ErrFull = errors.New("every bench on this server is in use; try again in a minute")

// idleBeforeReuse protects a bench through a reload or a dropped connection.
const idleBeforeReuse = time.Minute

// Registry gives each visitor a private bench for each model.
type Registry struct {
	limit int

	mu      sync.Mutex
	benches map[key]*Bench
}

type key struct{ visitor, model string }

// NewRegistry returns a registry that holds at most limit benches.
func NewRegistry(limit int) *Registry { return &Registry{limit: limit, benches: map[key]*Bench{}} }

// Get returns a visitor's bench, making it if need be. At the limit, a new one
// takes the place of the bench that has been unwatched longest.
func (r *Registry) Get(visitor string, setup *Setup) (*Bench, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	k := key{visitor, setup.Opening.Model}
	if b, ok := r.benches[k]; ok {
		b.touch()
		return b, nil
	}
	if len(r.benches) >= r.limit && !r.dropIdlest() {
		return nil, ErrFull
	}
	r.benches[k] = New(setup)
	return r.benches[k], nil
}

func (r *Registry) dropIdlest() bool {
	var idlest key
	longest := time.Duration(0)
	for k, b := range r.benches {
		if idle := b.idle(); idle > longest {
			idlest, longest = k, idle
		}
	}
	if longest < idleBeforeReuse {
		return false
	}
	delete(r.benches, idlest)
	return true
}

func (b *Bench) touch() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastUsed = time.Now()
}

func (b *Bench) idle() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.viewers) > 0 {
		return 0
	}
	return time.Since(b.lastUsed)
}
