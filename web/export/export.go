// Package export serves a bench's experiment as files to hand in.
package export

import (
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"computatrix/bench"
	"computatrix/jobs"
	"computatrix/web/ui"
	"computatrix/web/visitor"
)

// Routes serves the downloads, and at its root a fragment that links to them.
// It expects to be mounted at /MODEL/export.
func Routes(queue *jobs.Queue, benchOf func(r *http.Request) (bench.Snapshot, error)) http.Handler {
	withCut := func(serve func(http.ResponseWriter, *http.Request, *cut)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			snapshot, err := benchOf(r)
			if err != nil {
				http.Error(w, err.Error(), http.StatusServiceUnavailable)
				return
			}
			c, err := newCut(snapshot, r.URL.Query(), queue.For(visitor.Of(r)))
			switch {
			case errors.Is(err, errChanged):
				http.Error(w, err.Error(), http.StatusConflict)
			case err != nil:
				http.Error(w, err.Error(), http.StatusBadRequest)
			default:
				serve(w, r, c)
			}
		}
	}
	router := chi.NewRouter()
	router.Get("/", withCut(func(w http.ResponseWriter, r *http.Request, c *cut) { ui.Render(w, r, http.StatusOK, sheet(c)) }))
	router.Get("/links", withCut(func(w http.ResponseWriter, r *http.Request, c *cut) { ui.Render(w, r, http.StatusOK, links(c)) }))
	for _, f := range downloads {
		router.Get("/"+f.name, withCut(f.serve))
	}
	return router
}
