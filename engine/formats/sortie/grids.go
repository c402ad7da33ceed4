package sortie

import (
	"math"

	"alma/engine/grid"
	"alma/engine/param"
)

var memberTypes = map[string]grid.Type{"float": grid.Float, "int": grid.Int, "char": grid.String, "bool": grid.Bool}

func (im *importer) readGrid(e *element) {
	spec := &grid.Spec{}
	im.project.GridBlock(spec).Reset()
	spec.Name = e.attribute("gridName")
	path := im.project.GridBlock(spec).Path
	im.comesFrom(path, e)
	if side := e.child("ma_lengthXCells"); side != nil {
		spec.CellWidth, spec.CellHeight = im.real(side), im.real(side)
	}
	if side := e.child("ma_lengthYCells"); side != nil {
		spec.CellHeight = im.real(side)
	}
	for _, kind := range valueKinds {
		for c := range e.child("ma_" + kind.codes + "Codes").all("ma_" + kind.codes + "Code") {
			spec.Members = append(spec.Members, grid.MemberSpec{Name: c.attribute("label"), Type: memberTypes[kind.codes]})
		}
	}
	known, packages := labels(e, "ma_"), false
	for cell := range e.all("ma_v") {
		x, y := im.whole(cell, cell.attribute("x"), 0, math.MaxInt32), im.whole(cell, cell.attribute("y"), 0, math.MaxInt32)
		for _, value := range cell.children {
			if value.is("pkg") {
				packages = true
				continue
			}
			im.comesFrom(param.RowKey(path+".cells", len(spec.Cells), ""), value)
			spec.Cells = append(spec.Cells, grid.CellSpec{X: int(x), Y: int(y), Member: im.label(known, value), Value: value.text})
		}
	}
	if packages {
		im.note("The packages of the grid %s are not used.", spec.Name)
	}
	im.project.Grids = append(im.project.Grids, spec)
}
