package export

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"computatrix/experiment"
)

func (f file) serve(w http.ResponseWriter, r *http.Request, c *cut) {
	if f.drawn && c.badStretch != nil {
		http.Error(w, c.badStretch.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", f.mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": stem(c.plan) + "-" + f.name}))
	if r.Method == http.MethodHead {
		return
	}
	out := &download{to: w}
	err := f.write(r.Context(), c, out)
	if err != nil && out.begun {
		panic(http.ErrAbortHandler) // or half a file would pass for a whole one
	}
	if err != nil {
		w.Header().Del("Content-Disposition")
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// download gives up on a reader that has stopped.
type download struct {
	to    http.ResponseWriter
	begun bool
}

func (d *download) Write(chunk []byte) (int, error) {
	d.begun = true
	_ = http.NewResponseController(d.to).SetWriteDeadline(time.Now().Add(time.Minute)) // not every writer has one
	return d.to.Write(chunk)
}

// stem keeps only the letters and digits of the title, which every file system takes.
func stem(plan *experiment.Plan) string {
	const longest = 48
	words := strings.FieldsFunc(strings.ToLower(plan.Title), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) })
	for len(words) > 1 && utf8.RuneCountInString(strings.Join(words, "-")) > longest {
		words = words[:len(words)-1]
	}
	return cmp.Or(fmt.Sprintf("%.*s", longest, strings.Join(words, "-")), plan.Model)
}
