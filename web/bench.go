package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"computatrix/bench"
	"computatrix/examples"
	"computatrix/experiment"
	"computatrix/web/ui"
	"computatrix/web/visitor"
)

// benchSite serves one model's page, panels and socket.
type benchSite struct {
	*Server
	page  ui.BenchPage
	setup *bench.Setup
}

func (s *Server) benchRoutes(page ui.BenchPage) (http.Handler, error) {
	opening, err := readExample(page.Opening)
	if err != nil {
		return nil, err
	}
	setup, err := bench.NewSetup(opening, page.View)
	if err != nil {
		return nil, err
	}
	site := &benchSite{s, page, setup}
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
	})
	return router, nil
}

func readExample(name string) (*experiment.Plan, error) {
	file, err := examples.Files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return experiment.Read(file)
}

func (s *benchSite) withBench(handle func(http.ResponseWriter, *http.Request, *bench.Bench)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		b, err := s.benches.Get(visitor.Of(r), s.setup)
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		handle(w, r, b)
	}
}

func (s *benchSite) conditions(w http.ResponseWriter, r *http.Request, b *bench.Bench) {
	ui.Render(w, r, http.StatusOK, ui.Conditions(ui.NewState(s.page, b.Snapshot())))
}

func (s *benchSite) inspect(w http.ResponseWriter, r *http.Request, b *bench.Bench) {
	part, err := s.page.Model.PartNames.Find(r.FormValue("site"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	ui.Render(w, r, http.StatusOK, ui.Inspector(ui.NewState(s.page, b.Snapshot()), part))
}
