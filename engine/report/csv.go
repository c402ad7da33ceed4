package report

import (
	"bytes"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

type csvTable struct {
	csv  *csv.Writer
	safe []string
}

func newCSVTable(w io.Writer) *csvTable { return &csvTable{csv: csv.NewWriter(w)} }

func (t *csvTable) Write(row []string) error {
	t.safe = t.safe[:0]
	for _, field := range row {
		t.safe = append(t.safe, AsText(field))
	}
	return t.csv.Write(t.safe)
}

// AsText puts an apostrophe before text that a spreadsheet would take for a formula.
func AsText(field string) string {
	if start := strings.TrimLeft(field, " "); start == "" || strings.IndexByte("=+-@\t\r\n", start[0]) < 0 {
		return field
	}
	if _, err := strconv.ParseFloat(field, 64); err == nil {
		return field
	}
	return "'" + field
}

// CSV encodes a whole table.
func CSV(rows [][]string) ([]byte, error) {
	var text bytes.Buffer
	t := newCSVTable(&text)
	for _, row := range rows {
		if err := t.Write(row); err != nil {
			return nil, err
		}
	}
	err := t.flush()
	return text.Bytes(), err
}

func (t *csvTable) flush() error {
	t.csv.Flush()
	return t.csv.Error()
}
