package probe

import (
	"fmt"
	"strings"

	"alma/engine/param"
)

// Areas lists rectangles as x1, y1, x2 and y2, edges included. It is written "0 0 99 99, 200 0 299 99".
type Areas [][4]int

// MarshalText implements encoding.TextMarshaler.
func (a Areas) MarshalText() ([]byte, error) {
	var items param.Names
	for _, area := range a {
		items = append(items, strings.Trim(fmt.Sprint(area), "[]"))
	}
	return items.MarshalText()
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Areas) UnmarshalText(text []byte) error {
	var (
		items param.Names
		areas Areas
	)
	_ = items.UnmarshalText(text) // any text is a list of names
	for _, item := range items {
		var area [4]int
		words := strings.Fields(item)
		for i := range area {
			n, err := param.ParseWhole(words[i%len(words)])
			if err != nil || len(words) != len(area) {
				return fmt.Errorf("%.60q is not a rectangle; write x1 y1 x2 y2 in whole metres, such as 0 0 999 499", item)
			}
			area[i] = int(n)
		}
		areas = append(areas, area)
	}
	*a = areas
	return nil
}

// holding returns how many of the rectangles hold a cell.
func (a Areas) holding(x, y int) (count int) {
	for _, area := range a {
		if x >= area[0] && y >= area[1] && x <= area[2] && y <= area[3] {
			count++
		}
	}
	return count
}
