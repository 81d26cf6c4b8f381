package bench

import (
	"errors"
	"testing"
	"testing/synctest"
)

func TestEachVisitorReturnsToAPrivateBench(t *testing.T) {
	r := NewRegistry(2)
	first, second := must(r.Get("a", walking)), must(r.Get("b", walking))
	if first == second || must(r.Get("a", walking)) != first {
		t.Error("visitors must have one bench each")
	}
}

func TestFullRegistryGivesUpOnlyAnIdleBench(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRegistry(2)
		watched := must(r.Get("watching", walking))
		do(t, watched, `{"pause": true}`)
		watch(t, watched)
		must(r.Get("gone", walking))
		if _, err := r.Get("new", walking); !errors.Is(err, ErrFull) {
			t.Fatalf("got %v, want a refusal while the other may be reloading", err)
		}
		pass(idleBeforeReuse)
		must(r.Get("new", walking))
		if must(r.Get("watching", walking)) != watched {
			t.Error("the watched bench was dropped")
		}
	})
}
