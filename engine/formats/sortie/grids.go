package sortie

import (
	"math"
	"slices"

	"alma/engine/grid"
	"alma/engine/param"
)

// memberTypes follows the order of valueKinds.
var memberTypes = []grid.Type{grid.Float, grid.Int, grid.String, grid.Bool}

func (im *importer) readGrid(e *element) {
	spec := &grid.Spec{}
	im.project.GridBlock(spec).Reset()
	spec.Name = e.attribute("gridName")
	path := im.project.GridBlock(spec).Path
	im.comesFrom(path, e)
	if len(e.children) == 0 {
		e.use()
	}
	if side := e.child("ma_lengthXCells"); side != nil {
		spec.CellWidth, spec.CellHeight = im.real(side), im.real(side)
	}
	if side := e.child("ma_lengthYCells"); side != nil {
		spec.CellHeight = im.real(side)
	}
	im.checkMappedPlot(e, "ma_plotLenX", im.project.Site.Width)
	im.checkMappedPlot(e, "ma_plotLenY", im.project.Site.Height)
	spec.Members, spec.PackageMembers = memberSpecs(e, ""), memberSpecs(e, "package")
	ofCells, ofPackages := labels(e, "ma_", ""), labels(e, "ma_", "package")
	if len(spec.PackageMembers) == 0 && slices.ContainsFunc(e.children, func(cell *element) bool { return cell.child("pkg") != nil }) {
		spec.PackageMembers, ofPackages = spec.Members, ofCells // packages without codes of their own are like cells
	}
	for cell := range e.all("ma_v") {
		x, y := im.whole(cell.use(), cell.attribute("x"), 0, math.MaxInt32), im.whole(cell, cell.attribute("y"), 0, math.MaxInt32)
		read := func(table string, row int, known map[code]string, value *element) grid.CellSpec {
			im.comesFrom(param.RowKey(path+table, row, ""), value)
			return grid.CellSpec{X: int(x), Y: int(y), Member: im.label(known, value), Value: value.text}
		}
		packages := 0
		for _, value := range cell.children {
			if !value.is("pkg") {
				spec.Cells = append(spec.Cells, read(".cells", len(spec.Cells), ofCells, value))
				continue
			}
			packages++
			for _, inner := range value.children {
				spec.Packages = append(spec.Packages, grid.PackageSpec{Package: packages, CellSpec: read(".packages", len(spec.Packages), ofPackages, inner)})
			}
		}
	}
	im.project.Grids = append(im.project.Grids, spec)
}

func memberSpecs(e *element, group string) (specs []grid.MemberSpec) {
	for kind, c := range declared(e, "ma_", group) {
		specs = append(specs, grid.MemberSpec{Name: c.attribute("label"), Type: memberTypes[kind]})
	}
	return specs
}

// checkMappedPlot refuses values that were mapped on a plot of another size.
func (im *importer) checkMappedPlot(e *element, name string, side float64) {
	if stated := e.child(name); stated != nil && float32(im.real(stated)) != float32(side) && e.child("ma_v") != nil {
		im.fail(stated, "the map of %s is for a plot side of %s m, not %g m; map it afresh or restore the plot's size",
			e.attribute("gridName"), stated.text, side)
	}
}
