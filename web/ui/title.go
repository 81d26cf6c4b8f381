package ui

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// PostedTitle reads the name under which a thing, such as an "experiment", is to be saved.
func PostedTitle(w http.ResponseWriter, r *http.Request, thing string) (string, error) {
	const maxFormBytes = 8 << 10
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if err := r.ParseForm(); err != nil {
		return "", BadInput(errors.New("the name is far too long"))
	}
	title := strings.TrimSpace(strings.ToValidUTF8(r.PostForm.Get("title"), "�"))
	if title == "" {
		return "", BadInput(fmt.Errorf("give the %s a name", thing))
	}
	return title, nil
}
