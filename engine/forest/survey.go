package forest

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/formats/sheet"
	"alma/engine/param"
	"alma/engine/pop"
)

// survey is a table of trees as its file has it, in cm and m.
type survey struct {
	input  engine.Input
	trees  []surveyed
	frame  frame
	unused []string
}

// surveyed has NaN for the sizes that were not measured.
type surveyed struct {
	sheet.Row
	species                   string
	x, y, dbh, diam10, height float64
	// stage is Adult unless the row is staged.
	stage  pop.Stage
	staged bool
}

// frame is what a file's titles say of its coordinates.
type frame uint8

const (
	eitherFrame frame = iota
	plotFrame
	mapFrame
)

// millimetres holds the length of each unit that a title may name.
var millimetres = map[string]float64{"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}

// measure is a column of lengths. Its title may end in a unit, or have one in brackets.
type measure struct {
	names []string
	unit  string
	// most is 0 for a coordinate, which may be anything.
	most float64
}

var (
	xMeasure      = measure{[]string{"x", "plot_x", "gx", "x_coord", "pos_x", "easting", "east", "utm_x"}, "m", 0}
	yMeasure      = measure{[]string{"y", "plot_y", "gy", "y_coord", "pos_y", "northing", "north", "utm_y"}, "m", 0}
	dbhMeasure    = measure{[]string{"dbh", "d130", "d13", "bhd", "dap", "dhp"}, "cm", 2000}
	diam10Measure = measure{[]string{"diam10", "d10", "diameter10", "basal_diameter"}, "cm", 2000}
	// eitherMeasure is at 10 cm for a seedling and otherwise DBH, as in SORTIE-ND.
	eitherMeasure = measure{[]string{"diameter", "diam", "dia", "d"}, "cm", 2000}
	heightMeasure = measure{[]string{"height", "ht", "h", "tree_height", "total_height"}, "m", 200}
	measures      = []measure{xMeasure, yMeasure, dbhMeasure, diam10Measure, eitherMeasure, heightMeasure}

	speciesTitles = sheet.Titles{"species", "sp", "spp", "species_code", "species_name", "sp_code", "taxon"}
	stageTitles   = sheet.Titles{"stage", "life_stage", "type"}
)

func (m measure) with(units ...string) (titles sheet.Titles) {
	for _, unit := range units {
		for _, name := range m.names {
			titles = append(titles, strings.TrimSuffix(name+"_"+unit, "_"))
		}
	}
	return titles
}

var suffixes = []string{"", "mm", "cm", "m", "in", "ft"}

// measured is a measure's column in one table.
type measured struct {
	measure
	column int
	title  string
	scale  float64
}

func (m measure) find(t *sheet.Table) (measured, error) {
	for _, suffix := range suffixes {
		column := t.Column(m.with(suffix))
		if column == sheet.Absent {
			continue
		}
		unit := cmp.Or(t.Unit(column), suffix, m.unit)
		if millimetres[unit] == 0 {
			return measured{}, t.Header.Problemf("%s has a unit that is not known; use one of %s", t.Title(column), strings.Join(suffixes[1:], ", "))
		}
		return measured{m, column, t.Title(column), millimetres[unit] / millimetres[m.unit]}, nil
	}
	if m.most == 0 {
		_, err := t.Require(m.names)
		return measured{}, err
	}
	return measured{column: sheet.Absent}, nil
}

// read returns NaN for a size that is empty or 0.
func (m measured) read(row sheet.Row) (float64, error) {
	if isSize := m.most > 0; m.column == sheet.Absent || isSize && row.Text(m.column) == "" {
		return math.NaN(), nil
	}
	v, err := row.Real(m.column)
	switch v *= m.scale; {
	case err != nil || m.most == 0:
		return v, err
	case v < 0 || v > m.most:
		return 0, row.Problemf("%s: %g %s is out of range; it must be from 0 to %g %[3]s. Another unit goes in the title, as in dbh (mm)", m.title, v, m.unit, m.most)
	case v == 0:
		return math.NaN(), nil
	}
	return v, nil
}

func readSurvey(path string) (*survey, error) {
	known := []sheet.Titles{speciesTitles, stageTitles}
	for _, m := range measures {
		known = append(known, m.with(suffixes...))
	}
	table, err := sheet.Read(path, known...)
	if err != nil {
		return nil, err
	}
	var problems param.Problems
	species, err := table.Require(speciesTitles)
	problems.Add("", err)
	columns := make([]measured, len(measures))
	for i, m := range measures {
		columns[i], err = m.find(table)
		problems.Add("", err)
	}
	switch {
	case len(problems) > 0:
		return nil, problems
	case !slices.ContainsFunc(columns, func(m measured) bool { return m.most > 0 }):
		return nil, table.Header.Problemf("there is no column of sizes; give one the title dbh, diam10 or height")
	case len(table.Rows) == 0:
		return nil, table.Header.Problemf("there are no trees below the header; add some, or leave the file out")
	}
	f, stage := &survey{input: table.Input, frame: frameOf(columns[0].title), unused: table.Others(known...)}, table.Column(stageTitles)
	for i := 0; i < len(table.Rows) && len(problems) < mostFileProblems; i++ {
		tree, err := readSurveyed(table.Rows[i], columns, species, stage)
		f.trees = append(f.trees, tree)
		problems.Add("", err)
	}
	return f, problems.Err()
}

func frameOf(xTitle string) frame {
	switch title := strings.ToLower(xTitle); {
	case strings.HasPrefix(title, "plot"):
		return plotFrame
	case strings.HasPrefix(title, "east") || strings.HasPrefix(title, "utm"):
		return mapFrame
	}
	return eitherFrame
}

// readSurveyed takes the columns in the order of measures.
func readSurveyed(row sheet.Row, columns []measured, species, stage int) (tree surveyed, err error) {
	var either float64
	tree = surveyed{Row: row, species: row.Text(species), stage: Adult, staged: row.Text(stage) != ""}
	for i, value := range []*float64{&tree.x, &tree.y, &tree.dbh, &tree.diam10, &either, &tree.height} {
		if *value, err = columns[i].read(row); err != nil {
			return tree, err
		}
	}
	if tree.staged {
		i, err := param.Match("stage", row.Text(stage), MappedStage(0).Choices())
		if err != nil {
			return tree, row.Problemf("%v", err)
		}
		tree.stage = MappedStages[i]
	}
	if tree.stage == Seedling && math.IsNaN(tree.diam10) {
		tree.diam10 = either
	} else if math.IsNaN(tree.dbh) {
		tree.dbh = either
	}
	tree.Cells = nil // the row is kept only for its place
	return tree, nil
}
