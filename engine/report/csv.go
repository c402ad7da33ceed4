package report

import (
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

// Write puts an apostrophe before text that a spreadsheet would take for a formula.
func (t *csvTable) Write(row []string) error {
	t.safe = append(t.safe[:0], row...)
	for i, field := range row {
		if start := strings.TrimLeft(field, " "); start == "" || strings.IndexByte("=+-@\t\r\n", start[0]) < 0 {
			continue
		}
		if _, err := strconv.ParseFloat(field, 64); err != nil {
			t.safe[i] = "'" + field
		}
	}
	return t.csv.Write(t.safe)
}

func (t *csvTable) flush() error {
	t.csv.Flush()
	return t.csv.Error()
}
