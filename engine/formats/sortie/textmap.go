package sortie

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"alma/engine/files"
	"alma/engine/forest"
	"alma/engine/param"
)

// SORTIE-ND takes the first six columns by position, whatever their titles.
const (
	xColumn = iota
	yColumn
	speciesColumn
	stageColumn
	diameterColumn
	heightColumn
	fixedColumns
)

// header finds the line that starts the table, and the separator between its X and Y.
var header = regexp.MustCompile(`(?im)^[ ]*"?x"?[ ]*([\t;, ])[ ]*"?y\b`)

func (im *importer) readTextMap(e *element) {
	if e.value() == "" {
		return
	}
	file := im.locate(e.text)
	text, input, err := files.ReadText(file)
	if err != nil {
		im.fail(e, "the tree map cannot be read: %v; put it beside the parameter file", err)
		return
	}
	im.project.Origin.Inputs = append(im.project.Origin.Inputs, input)
	found := header.FindSubmatchIndex(text)
	if found == nil {
		im.problems.Add("", param.Problem{File: file, Message: "no line starts with the columns X, Y, Species, Type, Diam, Height; add that header"})
		return
	}
	above := bytes.Count(text[:found[0]], []byte("\n"))
	rows := csv.NewReader(bytes.NewReader(text[found[0]:]))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = rune(text[found[2]]), -1, true
	rows.TrimLeadingSpace = rows.Comma != '\t'
	titles, _ := rows.Read()
	for len(im.problems) < 20 {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) || !im.report(e, err) {
			return
		}
		line, _ := rows.FieldPos(0)
		if strings.TrimSpace(strings.Join(row, "")) == "" {
			continue
		}
		place := fmt.Sprintf("%s:%d", file, above+line)
		if tree, err := im.readRow(titles, row); err != nil {
			im.problems.Add("", param.Problem{File: place, Message: err.Error()})
		} else {
			im.addTree(place, tree)
		}
	}
}

func (im *importer) readRow(titles, row []string) (tree forest.MappedTree, err error) {
	if len(row) < fixedColumns || strings.TrimSpace(strings.Join(row[min(max(len(titles), fixedColumns), len(row)):], "")) != "" {
		return tree, fmt.Errorf("the line has %d values under %d titles; give X, Y, Species, Type, Diam and Height, with one separator", len(row), len(titles))
	}
	if strings.TrimSpace(row[heightColumn]) == "" {
		row[heightColumn] = "0"
	}
	numbers := [fixedColumns]*float64{xColumn: &tree.X, yColumn: &tree.Y, diameterColumn: &tree.Diameter, heightColumn: &tree.Height}
	for column, number := range numbers {
		if number == nil {
			continue
		}
		if *number, err = param.ParseReal(row[column]); err != nil {
			return tree, fmt.Errorf("column %d: %w", column+1, err)
		}
	}
	species, speciesErr := param.Match("species", row[speciesColumn], im.project.Species)
	stage, stageErr := param.Match("stage", row[stageColumn], tree.Stage.Choices())
	tree.Species, tree.Stage, tree.Height = param.Species(species), forest.MappedStage(stage), given(tree.Height)
	for column, value := range row[:min(len(row), len(titles))] {
		if column < fixedColumns || strings.TrimSpace(value) == "" {
			continue
		}
		if name := im.mappedMember(strings.TrimSpace(titles[column])); name != "" {
			tree.Members = append(tree.Members, forest.MemberValue{Name: name, Value: strings.TrimSpace(value)})
		}
	}
	return tree, errors.Join(speciesErr, stageErr)
}
