package web

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"computatrix/bench"
	"computatrix/store"
	"computatrix/web/ui"
)

// badInput marks an error as the visitor's to mend.
type badInput struct{ error }

// handle shows a handler's error: as a page to a browser that is navigating, and otherwise as text.
func handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil {
			return
		}
		status := statusOf(err)
		if status == http.StatusInternalServerError {
			slog.Error("a request failed", "method", r.Method, "cause", err)
		}
		if strings.HasPrefix(r.Header.Get("Accept"), "text/html,") {
			ui.Render(w, r, status, ui.Problem("That did not work", err.Error()))
		} else {
			http.Error(w, err.Error(), status)
		}
	}
}

func statusOf(err error) int {
	_, bad := errors.AsType[badInput](err)
	switch {
	case bad, errors.Is(err, store.ErrTooManySaved):
		return http.StatusBadRequest
	case errors.Is(err, store.ErrNoDocument):
		return http.StatusNotFound
	case errors.Is(err, bench.ErrFull):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}
