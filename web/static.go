package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"strings"

	"computatrix/static"
)

// staticFiles has browsers check each file's checksum before reusing it, so an
// upgraded server never meets an old script.
func staticFiles() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/static/")
		content, err := fs.ReadFile(static.Files, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		sum := sha256.Sum256(content)
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sum[:8]))
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeFileFS(w, r, static.Files, name)
	})
}
