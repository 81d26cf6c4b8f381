package ui

import (
	"encoding/csv"
	"io"
	"net/http"
)

// WriteSpreadsheet writes CSV for Excel, which needs the byte order mark to read accents.
// A cell that somebody typed must have been through experiment.TextCell.
func WriteSpreadsheet(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// DownloadSpreadsheet answers with what WriteSpreadsheet writes.
func DownloadSpreadsheet(w http.ResponseWriter, r *http.Request, name string, rows [][]string) error {
	return Download(w, r, name, "text/csv; charset=utf-8", func(w io.Writer) error { return WriteSpreadsheet(w, rows) })
}
