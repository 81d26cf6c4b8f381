package recording

import (
	"encoding/csv"
	"io"
	"strconv"
)

// Read makes a table of a file, whose format it tells from the content.
func Read(r io.Reader) (*Table, error) {
	rows, err := csv.NewReader(r).ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) < 3 {
		return nil, faultf(0, "too few rows")
	}
	t := &Table{Format: "CSV", Rows: len(rows) - 1, Preview: rows[1:min(len(rows), PreviewRows+1)]}
	for i, name := range rows[0] {
		c := Column{Name: name, Time: name == "t" || name == "time"}
		for line, row := range rows[1:] {
			v, err := strconv.ParseFloat(row[i], 64)
			if err != nil {
				return nil, faultf(line+2, "%q is not a number", row[i])
			}
			c.Values = append(c.Values, v)
		}
		if c.Time {
			t.Rate = float64(t.Rows-1) / (c.Values[t.Rows-1] - c.Values[0])
		}
		t.Columns = append(t.Columns, c)
	}
	return t, checkSize(t.Rows, len(t.Columns))
}
