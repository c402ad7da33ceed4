package almass

import (
	"errors"
	"slices"

	"alma/engine/landscape/cover"
)

// hole stands for any negative cell of a raster.
const hole = -1

// polygonTest says something of a place in Polygons.Rows, or of a hole.
type polygonTest func(polygon int32) bool

// fillHoles gives each hole the polygon of the cell before it, going down each column in turn.
// The rows count from the north.
func fillHoles(r *cover.Raster) error {
	isHole := func(polygon int32) bool { return polygon == hole }
	isLand := func(polygon int32) bool { return polygon != hole }
	spreadDown(r, isHole, isLand)
	if !hasAny(r.Rows[0], isHole) {
		return nil
	}
	top := make([]int32, r.Width)
	for x := range top {
		switch top[x] = int32(r.At(x, 0)); {
		case top[x] != hole:
		case x == 0:
			return errors.New("the cell at x 0, y 0, the top-left, is negative, and no cell before it can fill the hole; give it a polygon")
		case r.At(x-1, r.Height-1) != hole:
			top[x] = int32(r.At(x-1, r.Height-1))
		default:
			top[x] = top[x-1]
		}
	}
	r.Rows[0] = cover.Runs(top)
	spreadDown(r, isHole, isLand)
	return nil
}

// fillUnmapped lets farmland spread into the land that was not mapped, narrow strips first.
func fillUnmapped(r *cover.Raster, rows []PolygonRow) {
	const narrow = 25
	if !slices.ContainsFunc(rows, func(row PolygonRow) bool { return row.missing }) {
		return
	}
	unmapped := func(polygon int32) bool { return rows[polygon].missing }
	farmed := func(polygon int32) bool { return rows[polygon].Habitat.Farmed() }
	spreadAcross(r, narrow, unmapped, farmed)
	for range 2 {
		spreadDown(r, unmapped, farmed)
		slices.Reverse(r.Rows)
	}
	spreadAcross(r, int32(r.Width), unmapped, farmed)
}

func hasAny(runs []cover.Run, test polygonTest) bool {
	return slices.ContainsFunc(runs, func(run cover.Run) bool { return test(run.Polygon) })
}

// refill makes a row anew. fill adds the runs that take the place of a gap, which begins at west.
func refill(runs []cover.Run, isGap polygonTest, fill func(i int, west int32, add func(cover.Run))) []cover.Run {
	if !hasAny(runs, isGap) {
		return runs
	}
	var filled []cover.Run
	add := func(run cover.Run) {
		if last := len(filled) - 1; last >= 0 && filled[last].Polygon == run.Polygon {
			filled = filled[:last]
		}
		filled = append(filled, run)
	}
	var west int32
	for i, run := range runs {
		if isGap(run.Polygon) {
			fill(i, west, add)
		} else {
			add(run)
		}
		west = run.End
	}
	return filled
}

// spreadDown fills gaps from the row before, wherever that spreads.
func spreadDown(r *cover.Raster, isGap, spreads polygonTest) {
	for y := 1; y < r.Height; y++ {
		runs := r.Rows[y]
		r.Rows[y] = refill(runs, isGap, func(i int, x int32, add func(cover.Run)) {
			for above, metres := range r.Across(y-1, int(x), int(runs[i].End)) {
				if x += int32(metres); spreads(int32(above)) {
					add(cover.Run{End: x, Polygon: int32(above)})
				} else {
					add(cover.Run{End: x, Polygon: runs[i].Polygon})
				}
			}
		})
	}
}

// spreadAcross gives each gap up to a width to the polygon on its west, or else on its east, that spreads.
func spreadAcross(r *cover.Raster, widest int32, isGap, spreads polygonTest) {
	for y, runs := range r.Rows {
		r.Rows[y] = refill(runs, isGap, func(i int, west int32, add func(cover.Run)) {
			run := runs[i]
			switch {
			case run.End-west > widest:
			case i > 0 && spreads(runs[i-1].Polygon):
				run.Polygon = runs[i-1].Polygon
			case i+1 < len(runs) && spreads(runs[i+1].Polygon):
				run.Polygon = runs[i+1].Polygon
			}
			add(run)
		})
	}
}

// keepMapped returns the polygons that have cells, as ALMaSS does, and numbers the raster by them.
func keepMapped(r *cover.Raster, rows []PolygonRow) (kept []cover.Polygon) {
	mapped := make([]bool, len(rows))
	for _, runs := range r.Rows {
		for _, run := range runs {
			mapped[run.Polygon] = true
		}
	}
	place := slices.Repeat([]int32{cover.NoMargin}, len(rows))
	for i, row := range rows {
		if mapped[i] {
			place[i], kept = int32(len(kept)), append(kept, row.Polygon)
		}
	}
	if len(kept) == len(rows) {
		return kept
	}
	for i, p := range kept {
		if p.Margin != cover.NoMargin {
			kept[i].Margin = place[p.Margin]
		}
	}
	for y, runs := range r.Rows {
		r.Rows[y] = make([]cover.Run, len(runs)) // rows may share runs
		for i, run := range runs {
			r.Rows[y][i] = cover.Run{End: run.End, Polygon: place[run.Polygon]}
		}
	}
	return kept
}
