package sortie

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"alma/engine/files"
	"alma/engine/forest"
	"alma/engine/param"
)

// The columns that every text map has.
const (
	xColumn = iota
	yColumn
	speciesColumn
	stageColumn
	diameterColumn
	heightColumn
	fixedColumns
)

var fixedTitles = [fixedColumns]string{"X", "Y", "Species", "Type", "Diam", "Height"}

// textMap is a table of trees.
type textMap struct {
	*importer
	titles []string
	// columns tells where each of the fixed columns stands.
	columns [fixedColumns]int
}

func (im *importer) readTextMap(e *element) {
	if e.value() == "" {
		return
	}
	file := im.locate(e.text)
	stored, input, err := files.ReadText(file)
	if err != nil {
		im.fail(e, "the tree map cannot be read: %v; put it beside the parameter file", err)
		return
	}
	im.project.Origin.Inputs = append(im.project.Origin.Inputs, input)
	above, text := fromHeader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(stored)))
	m, rows, before := &textMap{importer: im}, rowsOf(text), len(im.stand.Map)
	if err := m.readHeader(rows); err != nil {
		im.problems.Add("", param.Problem{File: fmt.Sprintf("%s:%d", file, above+1), Message: err.Error()})
		return
	}
	for len(im.problems) < mostProblems {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) || !im.report(e, err) {
			break
		}
		line, _ := rows.FieldPos(0)
		if place := fmt.Sprintf("%s:%d", file, above+line); blank(row) {
			continue
		} else if tree, err := m.readRow(row); err != nil {
			im.problems.Add("", param.Problem{File: place, Message: err.Error()})
		} else {
			im.addTree(place, tree)
		}
	}
	if len(im.stand.Map) == before {
		im.note("The tree map %s holds no trees.", input.Name)
	}
}

func blank(fields []string) bool { return strings.TrimSpace(strings.Join(fields, "")) == "" }

// fromHeader skips the lines above one with the titles X and Y. Without one, the first line is the header.
func fromHeader(text string) (above int, rest string) {
	const highest = 50
	for rest = text; rest != "" && above < highest; above++ {
		line, below, _ := strings.Cut(rest, "\n")
		words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return strings.ContainsRune("\t;, \"", r) })
		if len(words) >= fixedColumns-1 && slices.Contains(words, "x") && slices.Contains(words, "y") {
			return above, rest
		}
		rest = below
	}
	return 0, text
}

// rowsOf takes the separator from the first line.
func rowsOf(text string) *csv.Reader {
	header, _, _ := strings.Cut(text, "\n")
	rows := csv.NewReader(strings.NewReader(text))
	for _, separator := range " ,;\t" {
		if strings.ContainsRune(header, separator) {
			rows.Comma = separator
		}
	}
	rows.FieldsPerRecord, rows.LazyQuotes, rows.TrimLeadingSpace = -1, true, rows.Comma != '\t'
	return rows
}

// readHeader finds the columns by their titles. Failing that it takes the first six, as SORTIE-ND always does.
func (m *textMap) readHeader(rows *csv.Reader) error {
	m.titles, _ = rows.Read()
	if len(m.titles) < fixedColumns {
		return fmt.Errorf("the header has %d titles; it needs %s", len(m.titles), strings.Join(fixedTitles[:], ", "))
	}
	if _, err := param.ParseReal(m.titles[0]); err == nil {
		return fmt.Errorf("there is no header; add a first line with %s", strings.Join(fixedTitles[:], ", "))
	}
	for i := range m.titles {
		m.titles[i] = strings.TrimSpace(m.titles[i])
	}
	for i, wanted := range fixedTitles {
		m.columns[i] = slices.IndexFunc(m.titles, func(title string) bool { return strings.EqualFold(title, wanted) })
	}
	if inOrder := [fixedColumns]int{0, 1, 2, 3, 4, 5}; slices.Contains(m.columns[:], -1) {
		m.columns = inOrder
		m.note("The tree map's columns %s are read as %s.", strings.Join(m.titles[:fixedColumns], ", "), strings.Join(fixedTitles[:], ", "))
	} else if m.columns != inOrder {
		m.note("The tree map's columns are read by their titles, not in SORTIE-ND's order.")
	}
	return nil
}

// absent reports an empty value, as people and R write it.
func absent(value string) bool { return value == "" || value == "NA" }

func (m *textMap) readRow(row []string) (tree forest.MappedTree, err error) {
	if words := strings.Fields(strings.Join(row, " ")); len(row) < fixedColumns && len(words) == len(m.titles) {
		row = words // SORTIE-ND takes spaces for tabs
	}
	if len(row) <= slices.Max(m.columns[:]) || !blank(row[min(len(m.titles), len(row)):]) {
		return tree, fmt.Errorf("the line has %d values under %d titles; give one under each, with the header's separator", len(row), len(m.titles))
	}
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	for i, number := range [fixedColumns]*float64{xColumn: &tree.X, yColumn: &tree.Y, diameterColumn: &tree.Diameter, heightColumn: &tree.Height} {
		if value := row[m.columns[i]]; number == nil || i == heightColumn && absent(value) {
			continue
		} else if *number, err = param.ParseReal(value); err != nil {
			return tree, fmt.Errorf("%s: %w", fixedTitles[i], err)
		}
	}
	species, speciesErr := param.Match("species", row[m.columns[speciesColumn]], m.project.Species)
	stage, stageErr := param.Match("stage", row[m.columns[stageColumn]], tree.Stage.Choices())
	tree.Species, tree.Stage, tree.Height = param.Species(species), forest.MappedStage(stage), given(tree.Height)
	for column, value := range row {
		if absent(value) || slices.Contains(m.columns[:], column) {
			continue
		}
		if m.titles[column] == "" {
			m.titles[column] = fmt.Sprintf("column %d", column+1)
		}
		if name := m.mappedMember(m.titles[column]); name != "" {
			tree.Members = append(tree.Members, forest.MemberValue{Name: name, Value: value})
		}
	}
	return tree, errors.Join(speciesErr, stageErr)
}
