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
func staticFiles() (http.HandlerFunc, error) {
	tags := map[string]string{}
	err := fs.WalkDir(static.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(static.Files, name)
		tags[name] = fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content))
		return err
	})
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/static/")
		tag, ok := tags[name]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("ETag", tag)
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeFileFS(w, r, static.Files, name)
	}, err
}
