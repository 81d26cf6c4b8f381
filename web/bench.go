package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"computatrix/bench"
	"computatrix/web/export"
	"computatrix/web/ui"
	"computatrix/web/visitor"
)

// benchSite serves one model's page, panels and socket.
type benchSite struct {
	*Server
	page ui.BenchPage
}

func (s *Server) benchRoutes(page ui.BenchPage) (http.Handler, error) {
	model := page.Model.Name
	setup, err := bench.NewSetup(ui.Example(page.Opening), page.View)
	if err != nil {
		return nil, err
	}
	s.setups[model] = setup
	site := &benchSite{s, page}
	router := chi.NewRouter()
	// The page is the same for everyone.
	router.With(visitor.Welcome, compress).Get("/", func(w http.ResponseWriter, r *http.Request) {
		ui.Render(w, r, http.StatusOK, page.Body)
	})
	router.Get("/socket", site.socket)
	router.Group(func(router chi.Router) {
		router.Use(visitor.Known, compress)
		router.Get("/conditions", site.withBench(site.conditions))
		router.Get("/inspect", site.withBench(site.inspect))
		router.Post("/link", site.withBench(site.link))
		router.Get("/saved", ui.Handle(site.listSaved))
		router.Post("/saved", site.withBench(site.save))
		router.Delete("/saved/{code}", ui.Handle(site.forget))
		router.Mount("/export", export.Routes(s.queue, func(r *http.Request) (bench.Snapshot, error) { return s.snapshot(r, model) }))
	})
	return router, nil
}

// benchOf returns the visitor's bench for a model. Every model has a page.
func (s *Server) benchOf(r *http.Request, model string) (*bench.Bench, error) {
	return s.benches.Get(visitor.Of(r), s.setups[model])
}

func (s *Server) snapshot(r *http.Request, model string) (bench.Snapshot, error) {
	b, err := s.benchOf(r, model)
	if err != nil {
		return bench.Snapshot{}, err
	}
	return b.Snapshot(), nil
}

func (s *benchSite) withBench(handler func(http.ResponseWriter, *http.Request, *bench.Bench) error) http.HandlerFunc {
	return ui.Handle(func(w http.ResponseWriter, r *http.Request) error {
		b, err := s.benchOf(r, s.page.Model.Name)
		if err != nil {
			return err
		}
		return handler(w, r, b)
	})
}

func (s *benchSite) conditions(w http.ResponseWriter, r *http.Request, b *bench.Bench) error {
	ui.Render(w, r, http.StatusOK, ui.Conditions(ui.NewState(s.page, b.Snapshot())))
	return nil
}

func (s *benchSite) inspect(w http.ResponseWriter, r *http.Request, b *bench.Bench) error {
	site, err := ui.NewState(s.page, b.Snapshot()).Site(r.FormValue("site"))
	if err != nil {
		return ui.BadInput(err)
	}
	ui.Render(w, r, http.StatusOK, ui.Inspector(site))
	return nil
}
