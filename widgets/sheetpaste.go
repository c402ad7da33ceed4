package widgets

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"alma/engine/param"
	"alma/engine/report"
)

// growing is a model to which a paste adds rows.
type growing interface{ SetRows(n int) }

// entered is text for a cell.
type entered struct {
	row, column int
	text        string
}

func (s *Sheet) copy(titles bool) {
	var text strings.Builder
	lines := csv.NewWriter(&text)
	lines.Comma = '\t'
	write := func(title string, cells []string) {
		if titles {
			cells = slices.Insert(cells, 0, title)
		}
		for i := range cells {
			cells[i] = report.AsText(cells[i])
		}
		_ = lines.Write(cells) // a string takes anything
	}
	from, to := s.block()
	if titles {
		write("", slices.Clone(s.columns[from.Col:to.Col+1]))
	}
	for row := from.Row; row <= to.Row; row++ {
		var cells []string
		for column := from.Col; column <= to.Col; column++ {
			cells = append(cells, s.model.Value(row, column).Get())
		}
		write(s.model.RowTitle(row), cells)
	}
	lines.Flush()
	fyne.CurrentApp().Clipboard().SetContent(strings.TrimSuffix(text.String(), "\n"))
}

// fillSelection repeats the current cell over the selection.
func (s *Sheet) fillSelection() {
	text := s.value().Get()
	s.setSelection(func(Value) string { return text })
}

func (s *Sheet) setSelection(text func(v Value) string) {
	var cells []entered
	from, to := s.block()
	for row := from.Row; row <= to.Row; row++ {
		for column := from.Col; column <= to.Col; column++ {
			cells = append(cells, entered{row, column, text(s.model.Value(row, column))})
		}
	}
	s.finish(s.enter(cells))
}

func (s *Sheet) finish(err error) {
	if s.refusal = ""; err != nil {
		s.refusal = "Nothing was changed. " + Sentence(err.Error())
	} else {
		s.editor.Edited()
	}
	s.Update()
}

// enter sets all the cells, or none.
func (s *Sheet) enter(cells []entered) (err error) {
	rows := s.rows
	for _, c := range cells {
		rows = max(rows, c.row+1)
		if c.column >= len(s.columns) {
			return errors.New("the block reaches past the last column; start it further left")
		}
	}
	if table, grows := s.model.(growing); grows {
		table.SetRows(rows)
		defer func() {
			if err != nil {
				table.SetRows(s.rows)
			}
		}()
	} else if rows > s.rows {
		return errors.New("the block reaches past the last row; start it higher")
	}
	before := make([]string, len(cells))
	for i, c := range cells {
		v := s.model.Value(c.row, c.column)
		before[i] = v.Get()
		if err := v.Set(c.text); err != nil {
			for n, done := range slices.Backward(cells[:i]) {
				_ = s.model.Value(done.row, done.column).Set(before[n]) // it held this text a moment ago
			}
			return fmt.Errorf("at %s, %s: %w", s.model.RowTitle(c.row), strings.TrimSpace(s.columns[c.column]), err)
		}
	}
	return nil
}

// Paste takes a block from a spreadsheet. Where the block has titles that the sheet has too, in
// either direction, they place its values. Otherwise it starts at the selection.
func (s *Sheet) Paste(text string) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = '\t', true, -1
	block, err := reader.ReadAll()
	block = slices.DeleteFunc(block, func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) == "" })
	for _, row := range block {
		for i, cell := range row {
			if bare := strings.TrimPrefix(cell, "'"); report.AsText(bare) == cell {
				row[i] = bare
			}
		}
	}
	switch {
	case err != nil:
		s.finish(err)
	case len(block) == 0:
		s.finish(errors.New("the clipboard holds no text; copy some cells first"))
	case len(block) == 1 && len(block[0]) == 1 && s.current != nil:
		s.setSelection(func(Value) string { return block[0][0] })
	default:
		cells, err := s.place(block)
		if err == nil {
			err = s.enter(cells)
		}
		s.finish(err)
	}
}

func (s *Sheet) place(block [][]string) (cells []entered, err error) {
	var rowTitles []string
	table, grows := s.model.(growing)
	for row := 0; row < s.rows && !grows; row++ {
		rowTitles = append(rowTitles, s.model.RowTitle(row))
	}
	top, left := 0, 0
	if s.current != nil {
		from, _ := s.block()
		top, left = from.Row, from.Col
	} else if table != nil {
		top = s.rows
	}
	if turned := transposed(block); !grows && !titled(block[0], s.columns) && titled(turned[0], s.columns) {
		block = turned
	}
	var header []string
	if titled(block[0], s.columns) {
		header, block = block[0], block[1:]
	}
	// A first column is of titles if the sheet has any of them, or if the header leaves it unnamed.
	skipped := 0
	byTitle := slices.ContainsFunc(block, func(row []string) bool { _, err := findTitle(row[0], rowTitles); return err == nil })
	if _, unnamed := findTitle(slices.Concat(header, []string{""})[0], s.columns); byTitle || header != nil && unnamed != nil {
		skipped = 1
	}
	for i, line := range block {
		c := entered{row: top + i}
		if skipped == 1 && !grows {
			if c.row, err = findTitle(line[0], rowTitles); err != nil {
				return nil, err
			}
		}
		for j := skipped; j < len(line); j++ {
			if c.column, c.text = left+j-skipped, line[j]; j < len(header) {
				if c.column, err = findTitle(header[j], s.columns); err != nil {
					return nil, err
				}
			}
			cells = append(cells, c)
		}
	}
	return cells, nil
}

// titled reports whether a row names any of the titles, and holds no number.
func titled(row, titles []string) bool {
	return slices.ContainsFunc(row, func(text string) bool { _, err := findTitle(text, titles); return err == nil }) &&
		!slices.ContainsFunc(row, func(text string) bool { _, err := param.ParseReal(text); return err == nil })
}

// findTitle takes a title whole, without its unit, or without its group as well.
func findTitle(text string, titles []string) (int, error) {
	bare := func(title string) string { name, _, _ := strings.Cut(title, " ("); return strings.TrimSpace(name) }
	names, short := make([]string, len(titles)), make([]string, len(titles))
	for i, title := range titles {
		names[i] = bare(title)
		parts := strings.Split(names[i], " · ")
		short[i] = parts[len(parts)-1]
	}
	if i := slices.Index(titles, text); i >= 0 {
		return i, nil
	}
	i, err := param.Match("title", bare(text), names)
	if n := slices.IndexFunc(short, func(name string) bool { return strings.EqualFold(name, bare(text)) }); err != nil && n >= 0 && !slices.Contains(short[n+1:], short[n]) {
		return n, nil
	}
	return i, err
}

func transposed(block [][]string) (turned [][]string) {
	for i, row := range block {
		for j, cell := range row {
			if j == len(turned) {
				turned = append(turned, make([]string, len(block)))
			}
			turned[j][i] = cell
		}
	}
	return turned
}
