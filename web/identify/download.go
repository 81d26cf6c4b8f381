package identify

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/go-chi/chi/v5"

	"computatrix/web/ui"
	"computatrix/web/visitor"
)

var mediaTypes = map[string]string{
	".json": "application/json", ".csv": "text/csv; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png",
}

// link is the address of one of a task's files. It names the result, which another tab may replace.
func (v view) link(t task, name string) string {
	return t.path() + "/files/" + name + "?id=" + v.tasks[t].id
}

func (a Analysis) stem() string {
	if a.Source == fromFile {
		return ui.FileStem(cmp.Or(a.Title, a.File.Name[:len(a.File.Name)-len(path.Ext(a.File.Name))]), "reflex")
	}
	return "synthetic-" + ui.FileStem(a.Title, "locust")
}

func (s *site) download(t task) handler {
	return func(w http.ResponseWriter, r *http.Request, v view) error {
		if !v.tasks[t].finished() || r.URL.Query().Get("id") != v.tasks[t].id {
			return ui.Refuse(http.StatusGone, errors.New("this result is no longer at hand; reload the page to see your latest"))
		}
		files := s.files(t, v)
		i := slices.IndexFunc(files, func(f file) bool { return f.name == chi.URLParam(r, "name") })
		if i < 0 {
			return ui.Refuse(http.StatusNotFound, errors.New("this result has no such file"))
		}
		name := files[i].name
		if t != studying {
			name = v.stem() + "-" + name
		}
		return ui.Download(w, r, name, mediaTypes[path.Ext(name)], func(w io.Writer) error {
			return files[i].write(r.Context(), s.queue.For(visitor.Of(r)), w)
		})
	}
}

// downloadAll zips the analysis, and the files of every task that has finished.
func (s *site) downloadAll(w http.ResponseWriter, r *http.Request, v view) error {
	files := []file{plainFile("analysis.json", func(w io.Writer) error {
		_, err := w.Write(v.shared().file())
		return err
	})}
	for t := range taskCount {
		for _, f := range s.files(t, v) {
			files = append(files, file{t.name() + "/" + f.name, f.write})
		}
	}
	return ui.Download(w, r, v.stem()+"-analysis.zip", "application/zip", func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, f := range files {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: time.Now()})
			if err != nil {
				return err
			}
			if err := f.write(r.Context(), s.queue.For(visitor.Of(r)), entry); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
