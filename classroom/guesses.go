package classroom

import (
	"maps"
	"time"

	"golang.org/x/time/rate"
)

// Only wrong codes count. One browser's mistakes stop that browser long before
// they could stop an address, which a whole class may share.
const (
	deviceMisses, deviceRecovery   = 5, 10 * time.Second
	addressMisses, addressRecovery = 300, 500 * time.Millisecond
	mostCounted                    = 10_000
)

// ErrTooManyGuesses refuses a code without looking at it.
var ErrTooManyGuesses = Refusal("there have been too many wrong codes; wait ten seconds, or scan the QR code")

// guesses is guarded by the rooms' writing lock.
type guesses struct{ devices, addresses map[string]*rate.Limiter }

func (g *guesses) allow(c Caller) error {
	for _, limiter := range []*rate.Limiter{g.devices[c.Device], g.addresses[c.Address]} {
		if limiter != nil && limiter.Tokens() < 1 {
			return ErrTooManyGuesses
		}
	}
	return nil
}

func (g *guesses) missed(c Caller) {
	count(&g.devices, c.Device, deviceMisses, deviceRecovery)
	count(&g.addresses, c.Address, addressMisses, addressRecovery)
}

func count(limiters *map[string]*rate.Limiter, key string, misses int, recovery time.Duration) {
	if len(*limiters) >= mostCounted {
		maps.DeleteFunc(*limiters, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(misses)/2 })
	} else if *limiters == nil {
		*limiters = map[string]*rate.Limiter{}
	}
	if (*limiters)[key] == nil {
		(*limiters)[key] = rate.NewLimiter(rate.Every(recovery), misses)
	}
	(*limiters)[key].Allow()
}
