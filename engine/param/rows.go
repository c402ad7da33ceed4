package param

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Rows returns a source of copies of the rows that a table starts with, for a Presetter. They are
// given as CSV under the columns' keys; an empty cell takes its default, and # starts a comment.
func Rows[Row any](text string) func() []Row {
	parsed := sync.OnceValue(func() []Row {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comment = '#'
		records, err := reader.ReadAll()
		if err != nil {
			panic(err)
		}
		rows := make([]Row, len(records)-1)
		for i, record := range records[1:] {
			row := Bind(&rows[i], "", nil)
			row.Reset()
			for j, key := range records[0] {
				if record[j] == "" {
					continue
				}
				if err := row.Cell(Lookup(row.Fields, key), 0, 0).Set(record[j]); err != nil {
					panic(fmt.Sprintf("param: preset row %v: %v", record, err))
				}
			}
		}
		return rows
	})
	return func() []Row { return slices.Clone(parsed()) }
}
