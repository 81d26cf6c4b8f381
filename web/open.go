package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"computatrix/experiment"
	"computatrix/web/visitor"
)

// openLink gives the visitor a copy of a shared experiment.
func (s *Server) openLink(w http.ResponseWriter, r *http.Request) error {
	file, err := s.store.Document(chi.URLParam(r, "code"))
	if err != nil {
		return err
	}
	return s.open(w, r, file)
}

// openPosted opens an uploaded "file", or the text of an "experiment" field.
func (s *Server) openPosted(w http.ResponseWriter, r *http.Request) error {
	const formBytes = experiment.MaxFileBytes + 64<<10
	if r.ContentLength > formBytes {
		return badInput{experiment.ErrTooLarge}
	}
	r.Body = http.MaxBytesReader(w, r.Body, formBytes)
	if err := r.ParseMultipartForm(formBytes); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return badInput{fmt.Errorf("the upload did not arrive whole: %w", err)}
	}
	upload, _, err := r.FormFile("file")
	if err != nil {
		return s.open(w, r, []byte(r.PostFormValue("experiment")))
	}
	defer upload.Close()
	file, err := io.ReadAll(upload)
	if err != nil {
		return err
	}
	return s.open(w, r, file)
}

func (s *Server) open(w http.ResponseWriter, r *http.Request, file []byte) error {
	var plan *experiment.Plan
	// Reading a large file is long work, so it takes its turn.
	if err := s.queue.Do(r.Context(), visitor.Of(r), func(context.Context) (err error) {
		plan, err = experiment.Read(bytes.NewReader(file))
		return err
	}); err != nil {
		return badInput{fmt.Errorf("that experiment was not opened: %w", err)}
	}
	b, err := s.benchOf(r, plan.Model)
	if err != nil {
		return err
	}
	b.Open(plan)
	if r.Header.Get("HX-Request") != "" {
		w.Header().Set("HX-Redirect", "/"+plan.Model)
	} else {
		http.Redirect(w, r, "/"+plan.Model, http.StatusSeeOther)
	}
	return nil
}
