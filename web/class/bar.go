package class

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"

	"computatrix/web/ui"
)

// bar answers every page's poll: with the visitor's view of their class, or with 204 if they have it already.
func (s site) bar(w http.ResponseWriter, r *http.Request) {
	var content strings.Builder
	if err := s.barOf(r).Render(r.Context(), &content); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	version := ""
	if content.Len() > 0 {
		version = fmt.Sprintf("%.8x", sha256.Sum256([]byte(content.String())))
	}
	if version == r.FormValue("version") {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	ui.Render(w, r, http.StatusOK, versioned(version, templ.Raw(content.String())))
}

func (s site) barOf(r *http.Request) templ.Component {
	if class, seat := s.SeatOf(r); seat != nil {
		axes, _ := s.axesOf(class.Pool) // With an error it has no page, and offers no button.
		return studentBar(class, seat, axes)
	}
	page, err := url.Parse(r.Header.Get("HX-Current-URL"))
	class := s.Taught(r)
	if class == nil || err != nil || strings.HasPrefix(page.Path, "/teach") {
		return templ.NopComponent
	}
	model := strings.Trim(page.Path, "/")
	if _, err := s.Page(model); err != nil || page.Query().Has("view") {
		model = ""
	}
	return teacherBar(class, model)
}
