package class

import (
	"net/http"
	"testing"
)

func TestOnlyALocalProxyNamesTheCaller(t *testing.T) {
	for _, c := range []struct{ peer, forwarded, want string }{
		{"127.0.0.1:1", "", "127.0.0.1"},
		{"127.0.0.1:1", "192.0.2.1, 192.0.2.2", "192.0.2.2"},
		{"[::1]:1", "nonsense", "::1"},
		{"192.0.2.9:1", "192.0.2.1", "192.0.2.9"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}
		if got := callerOf(r).Address; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
