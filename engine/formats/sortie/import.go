// Package sortie reads SORTIE-ND 7 parameter files.
package sortie

import (
	"fmt"
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/clock"
	"alma/engine/files"
	"alma/engine/forest"
	"alma/engine/param"
)

// Read turns a parameter file into a project, whose Origin.Notes tell what was moved or not used.
// It reports what cannot be read; engine.Check judges the values.
func Read(path string) (*engine.Project, error) {
	text, input, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	root, text, err := parseXML(text, path)
	if err != nil {
		return nil, err
	}
	im := &importer{root: root, project: engine.NewProject(), noted: map[string]bool{}, members: map[string]string{}}
	im.project.Origin = engine.Origin{File: path, Inputs: []engine.Input{input}, Places: map[string]string{}, Imported: text}
	for _, stage := range []func(){im.checkVersion, im.upgrade, im.readSpecies, im.readPlot, im.readBehaviors, im.readContents, im.fitToRun} {
		if stage(); len(im.problems) > 0 {
			return nil, im.problems
		}
	}
	im.noteLeftovers()
	return im.project, nil
}

// mostProblems stops the reading of a long map whose every line may be wrong.
const mostProblems = 20

type importer struct {
	root     *element
	project  *engine.Project
	stand    *forest.Stand
	problems param.Problems
	noted    map[string]bool
	// members holds Alma's name for each label met in a tree map.
	members map[string]string
}

func (im *importer) place(e *element) string {
	if e == nil {
		return im.project.Origin.File
	}
	return position(im.project.Origin.File, e.line, e.column) + " <" + e.name + ">"
}

// report records an error at an element, and tells whether there was none.
func (im *importer) report(e *element, err error) bool {
	if err != nil {
		im.problems = append(im.problems, param.Problem{File: im.place(e), Message: err.Error()})
	}
	return err == nil
}

func (im *importer) fail(e *element, format string, args ...any) {
	im.report(e, fmt.Errorf(format, args...))
}

// comesFrom lets a later problem with a key name the line that gave its value.
func (im *importer) comesFrom(key string, e *element) { im.project.Origin.Places[key] = im.place(e) }

func (im *importer) required(parent *element, name string) *element {
	e := parent.child(name)
	if e == nil {
		im.fail(parent, "there is no <%s>; add it", name)
	}
	return e
}

func (im *importer) real(e *element) float64 {
	if e == nil {
		return 0
	}
	v, err := param.ParseReal(e.value())
	if species := e.attribute("species"); e.text == "" && species != "" {
		err = noValueFor(species)
	}
	im.report(e, err)
	return v
}

func noValueFor(species string) error {
	return fmt.Errorf("there is no value for %s; enter one", species)
}

func (im *importer) whole(e *element, text string, low, high int64) int64 {
	n, err := param.ParseWhole(text)
	if text == "" && e != nil && e.attribute("species") != "" {
		err = noValueFor(e.attribute("species"))
	}
	if im.report(e, err) && (n < low || n > high) {
		im.fail(e, "%d is out of range; it must be from %d to %d", n, low, high)
	}
	return min(max(n, low), high)
}

func (im *importer) species(e *element, name string) (int, bool) {
	i, err := param.Match("species", name, im.project.Species)
	return i, im.report(e, err)
}

func (im *importer) checkVersion() {
	// A file code is two digits each for major version, minor version, file type and its version.
	switch code := im.root.attribute("fileCode"); {
	case !im.root.is("paramFile"):
		im.fail(im.root, "this is not a SORTIE-ND parameter file, which begins with <paramFile>")
	case len(code) != 8 || strings.Trim(code, "0123456789") != "":
		im.fail(im.root, "the fileCode %q is not eight digits, such as 07050101", code)
	case code < "07":
		im.fail(im.root, "the file is from SORTIE-ND %s; open it in SORTIE-ND 7, which offers to save a converted copy, and use that "+
			"(if it cannot, first save the file in SORTIE-ND 6.11)", code[1:2])
	case code >= "08":
		im.fail(im.root, "the file is from a SORTIE-ND newer than 7, which Alma does not read")
	}
}

func (im *importer) readSpecies() {
	trees := im.required(im.root, "trees")
	list := trees.child("tr_speciesList").use()
	for e := range list.all("tr_species") {
		im.project.Species = append(im.project.Species, e.attribute("speciesName"))
	}
	if trees != nil && len(im.project.Species) == 0 {
		im.fail(trees, "it lists no species; add them in <tr_speciesList>")
	}
	if im.report(list, engine.CheckSpecies(im.project.Species)) {
		im.stand = im.project.Section(forest.StandKind).Params.(*forest.Stand)
		im.stand.LeapByDiam10 = true
	}
}

func (im *importer) readPlot() {
	plot := im.required(im.root, "plot")
	if plot == nil {
		return
	}
	setting := func(name string, low, high int64) int64 {
		if e := im.required(plot, name); e != nil {
			return im.whole(e, e.value(), low, high)
		}
		return low
	}
	run, longest := &im.project.Run, int64(clock.Longest/clock.Year)
	years := setting("yearsPerTimestep", 1, 1000)
	steps := setting("timesteps", 0, longest/years)
	plot.child("rt_timestep").use() // SORTIE-ND's window writes it, and its core runs all steps regardless
	if e := im.root.find("currentTimestep"); im.real(e) != 0 {
		im.fail(e, "Alma starts every run at step 0; remove this line, shorten <timesteps> and date any events from there")
	}
	im.stand.Step = clock.Span(years) * clock.Year
	run.Length, run.Title = clock.Span(steps)*im.stand.Step, plot.child("plot_title").value()
	if run.Seed = setting("randomSeed", -1<<62, 1<<62); run.Seed == 0 {
		im.note("Seed 0 meant the clock in SORTIE-ND. Here it is a seed like any other, so change it to get another run.")
	}
	im.comesFrom("trees.step", plot.child("yearsPerTimestep"))
	im.fill(im.project.SiteBlock(), plot)
}

func (im *importer) readContents() {
	used := im.project.UsedSections()
	for _, kind := range catalog.Sections {
		if i := slices.IndexFunc(used, func(c *engine.Component) bool { return c.Kind == kind }); i >= 0 {
			if read := irregular[kind]; read != nil {
				read(im, used[i], im.root)
			}
			im.fill(im.project.Block(used[i]), im.root)
		}
	}
	im.readDensities()
	im.readTreeMap(im.root.find("tr_treemap"))
	im.readTextMap(im.root.find("tr_treemapFile"))
	for e := range im.root.all("grid") {
		im.readGrid(e)
	}
}
