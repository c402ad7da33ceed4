package sheet

import (
	"regexp"
	"strings"

	"alma/engine/param"
)

// Text returns a cell. It is empty if the column is Absent, or the cell holds a sign for no value.
func (r Row) Text(column int) string {
	if column == Absent {
		return ""
	}
	switch cell := r.Cells[column]; cell {
	case "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-", ".":
		return ""
	default:
		return cell
	}
}

// Real returns the finite number in a cell, which must not be empty.
func (r Row) Real(column int) (float64, error) {
	text := r.Text(column)
	if text == "" {
		return 0, r.Problemf("%s has no value; enter one", r.table.Title(column))
	}
	text = strings.Replace(text, "\u2212", "-", 1)
	if t := r.table; t.decimalComma && !t.decimalPoint && eitherWay.MatchString(text) {
		if strings.Contains(text, ".") {
			return 0, r.Problemf("%s: %q has a point where other numbers have a decimal comma; write it without, or with a comma", t.Title(column), text)
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	v, err := param.ParseReal(text)
	if err != nil {
		return 0, r.Problemf("%s: %v", r.table.Title(column), err)
	}
	return v, nil
}

// eitherWay matches a number whose mark could set off decimals or thousands.
var eitherWay = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)

var decimal = regexp.MustCompile(`^[-+]?\d*[.,]\d+$`)

// noteDecimals learns the table's decimal mark from the numbers that leave no doubt.
func (t *Table) noteDecimals(cells []string) {
	for _, cell := range cells {
		comma := strings.Contains(cell, ",")
		news := comma && !t.decimalComma || !comma && !t.decimalPoint && strings.Contains(cell, ".")
		if news && decimal.MatchString(cell) && !eitherWay.MatchString(cell) {
			t.decimalComma, t.decimalPoint = t.decimalComma || comma, t.decimalPoint || !comma
		}
	}
}
