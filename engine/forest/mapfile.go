package forest

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/files"
	"alma/engine/param"
	"alma/engine/pop"
)

// filedTree is a tree of the map file, with its row there.
type filedTree struct {
	MappedTree
	row *surveyed
}

var mapFiles files.Cache[param.File, survey]

// mostFileProblems keeps a wrong file from giving a problem for each of its lines.
const mostFileProblems = 20

// readMapFile fits the file's trees to the project's species, plot and allometry.
func (b *Stand) readMapFile(s *engine.Setup) error {
	if b.MapFile == "" {
		return nil
	}
	path := string(b.MapFile)
	file, err := mapFiles.Get(b.MapFile, []string{path}, func() (*survey, error) { return readSurvey(path) })
	if err != nil {
		return err
	}
	if s.Used(file.input); len(file.unused) > 0 {
		s.Remark(fmt.Sprintf("These columns of %s are not used: %s.", file.input.Name, strings.Join(file.unused, ", ")))
	}
	west, south, err := file.origin(s.Project.Site)
	if err != nil {
		return err
	}
	var problems param.Problems
	allometry, unknown := engine.Shared[*Allometry](s), map[string]bool{}
	for i := 0; i < len(file.trees) && len(problems) < mostFileProblems; i++ {
		row := &file.trees[i]
		if species, err := param.Match("species", row.species, s.Project.Species); err == nil {
			tree := b.sized(row, species, allometry)
			tree.X, tree.Y = inside(row.x-west, s.Plot.Width), inside(row.y-south, s.Plot.Height)
			b.filed = append(b.filed, filedTree{tree, row})
		} else if !unknown[row.species] {
			problems, unknown[row.species] = append(problems, row.Problemf("%v", err)), true
		}
	}
	return problems.Err()
}

// inside keeps a tree that stands on the plot's edge, give or take rounding, in the plot.
func inside(v, side float64) float64 {
	const slack = 1e-6
	if v < -slack || v > side+slack {
		return v
	}
	return min(max(v, 0), math.Nextafter(side, 0))
}

// origin returns the plot's south-west corner in the file's coordinates, which are those that put
// more of the trees in the plot.
func (f *survey) origin(site engine.Site) (west, south float64, err error) {
	count := func(west, south float64) (n int) {
		for _, tree := range f.trees {
			if site.Plot().Contains(inside(tree.x-west, site.Width), inside(tree.y-south, site.Height)) {
				n++
			}
		}
		return n
	}
	inPlot, onMap := count(0, 0), count(site.Easting, site.Northing)
	placed, first := site.Easting != 0 || site.Northing != 0, f.trees[0]
	switch {
	case inPlot == 0 && onMap == 0:
		return 0, 0, first.Problemf("no tree lies in the plot of %g × %g m, and this one is at (%s, %s); give metres from its south-west corner, "+
			"or set site.easting and site.northing to that corner's map coordinates", site.Width, site.Height, param.FormatReal(first.x), param.FormatReal(first.y))
	case inPlot == onMap && placed && f.frame == eitherFrame:
		return 0, 0, first.Problemf("the trees fit the plot both in its own coordinates and in the map's; title the columns plot_x and plot_y, or easting and northing")
	case onMap > inPlot || onMap == inPlot && f.frame == mapFrame:
		return site.Easting, site.Northing, nil
	}
	return 0, 0, nil
}

// sized chooses the measure that sets a tree's size, and a stage that the measure fits.
func (b *Stand) sized(row *surveyed, species int, allometry *Allometry) MappedTree {
	stage, diameter := row.stage, row.dbh
	switch hasDBH, hasDiam10 := !math.IsNaN(row.dbh), !math.IsNaN(row.diam10); {
	case hasDiam10 && (stage == Seedling || !row.staged && !hasDBH):
		stage, diameter = Seedling, row.diam10
	case hasDBH && stage == Seedling:
		stage = Sapling
	case hasDBH:
	case hasDiam10:
		diameter = allometry.DBH(species, row.diam10)
	case row.staged:
	case row.height <= b.MaxSeedlingHeight[species]:
		stage = Seedling
	case row.height < allometry.Height(species, Adult, b.MinAdultDBH[species]):
		stage = Sapling
	}
	return MappedTree{Species: param.Species(species), Stage: mappedStage(stage), Diameter: diameter, Height: row.height}
}

func mappedStage(stage pop.Stage) MappedStage { return MappedStage(slices.Index(MappedStages, stage)) }

// checkFiled plants each tree in a spare row.
func (b *Stand) checkFiled(spare int) error {
	var problems param.Problems
	for i := 0; i < len(b.filed) && len(problems) < mostFileProblems; i++ {
		if err := b.plantMapped(spare, b.filed[i].MappedTree); err != nil {
			problems = append(problems, b.filed[i].row.Problemf("%v", err))
		}
	}
	return problems.Err()
}

func (b *Stand) plantFiled() error {
	first, err := b.trees.Append(len(b.filed))
	for i := 0; i < len(b.filed) && err == nil; i++ {
		err = b.plantMapped(first+i, b.filed[i].MappedTree)
	}
	return err
}
