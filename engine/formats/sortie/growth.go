package sortie

import (
	"encoding/xml"
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/forest"
	"alma/engine/forest/growth"
	"alma/engine/forest/mortality"
	"alma/engine/forest/nci"
)

func init() {
	for _, kind := range growth.Behaviors {
		irregular[kind] = (*importer).readGrowth
	}
	irregular[mortality.NCIKind] = (*importer).readEffects
	irregular[mortality.CompetitionKind] = (*importer).readPotential
}

func (im *importer) readGrowth(c *engine.Component, values *element) {
	switch c.Kind {
	case growth.AbsoluteKind:
		im.borrow(values, "mo_mortAtZeroGrowth", "mo_lightDependentMortality")
	case growth.NCIKind:
		im.readEffects(c, values)
		codes := map[string]growth.Distribution{"0": growth.NoNoise, "2": growth.LognormalNoise, "3": growth.NormalNoise, "7": growth.ScaledNoise}
		if e := im.required(values, "gr_stochGrowthMethod"); e != nil {
			noise, ok := codes[e.value()]
			if !ok {
				im.fail(e, "%q is no distribution of growth; use 0 (none), 2 (lognormal), 3 (normal) or 7 (heteroscedastic)", e.text)
			}
			c.Params.(*growth.NCI).Noise.Distribution = noise
		}
	}
	im.dropOverruledHeights()
}

// borrow puts the file's first elements of these names ahead of a behavior's own, for the values
// that SORTIE-ND looks up in the whole file.
func (im *importer) borrow(values *element, names ...string) {
	for _, name := range names {
		if e := im.root.find(name); e != nil {
			values.children = slices.Insert(values.children, 0, e)
		}
	}
}

// dropOverruledHeights takes height growth from the trees whose height follows their diameter.
func (im *importer) dropOverruledHeights() {
	grows := func(c *engine.Component, form growth.Form) bool {
		g, ok := c.Params.(growth.Grower)
		return ok && g.Grows() == form
	}
	for _, height := range im.project.Behaviors {
		if !grows(height, growth.HeightOnly) {
			continue
		}
		for _, both := range im.project.Behaviors {
			if grows(both, growth.HeightFollows) && height.Apply.Overlap(both.Apply).Stages() != 0 {
				height.Apply = height.Apply.Without(both.Apply)
				im.note("%s is not applied to the trees of %s, whose height follows their diameter. SORTIE-ND passes them by too.", height.ID, both.ID)
			}
		}
	}
}

// readEffects reads what SORTIE-ND files differently for each choice of NCI effects.
func (im *importer) readEffects(c *engine.Component, values *element) {
	block := im.project.Block(c)
	read := func(key string, e *element) {
		if cells, err := block.Find(key); e != nil && im.report(e, err) {
			im.set(cells[0], e.use())
		}
	}
	if e := im.required(values, "nciWhichNCITerm"); e != nil {
		// From 6 on the codes come in pairs, of which the second has a reference DBH.
		code, first := im.whole(e, e.value(), 0, 11), int64(nci.AreaAndRatio)
		if code > first && code%2 == 1 {
			read("index.reference_dbh", im.required(values, "nciBADefaultDBH"))
		}
		read("index.term", &element{name: e.name, line: e.line, text: nci.NoTerm.Choices()[min(code, first)+max(0, code-first)/2]})
	}
	for _, name := range []string{"nciMaxAdultCrowdingRadius", "nciMaxSaplingCrowdingRadius"} {
		im.repeatForSpecies(values.find(name))
	}
	if e := values.find("nciWhichPrecipitationEffect"); e != nil {
		switch effect := nci.WeatherEffect(im.whole(e, e.text, 0, int64(nci.TwoYearsAdapted))); effect {
		case nci.NoWeather:
		case nci.Weibull:
			read("precipitation.measure", values.find("nciWeibPrecipType"))
		default:
			prefix := map[nci.WeatherEffect]string{nci.DoubleLogistic: "nciDoubleLogistic", nci.TwoYears: "nciDoubNoLoc", nci.TwoYearsAdapted: "nciDoubLoc"}
			read("precipitation.measure", im.required(values, prefix[effect]+"PrecipType"))
		}
	}
}

// repeatForSpecies turns an element with one value into one with that value for each species.
func (im *importer) repeatForSpecies(e *element) {
	if e == nil || len(e.children) > 0 {
		return
	}
	for _, name := range im.project.Species {
		e.children = append(e.children, &element{name: e.name, text: e.text, line: e.line, attributes: []xml.Attr{{Name: xml.Name{Local: "species"}, Value: name}}})
	}
}

// readPotential keeps the file's first NCI values, which SORTIE-ND uses for competition mortality,
// wherever they are not those by which the trees grow.
func (im *importer) readPotential(c *engine.Component, _ *element) {
	var differing []string
	own := c.Params.(*mortality.Competition).Potential.Values()
	for i, name := range []string{"gr_nciMaxPotentialGrowth", "nciSizeEffectX0", "nciSizeEffectXb"} {
		for species, e := range im.bySpecies(im.root.find(name).use()) {
			for stage := forest.Sapling; e != nil && stage <= forest.Adult; stage++ {
				if c.Apply.Has(species, stage) && mortality.GrownPotential(im.project, species, stage)[i] != im.real(e) {
					own[i][species], differing = im.real(e), append(differing, name)
				}
			}
		}
	}
	if differing != nil {
		im.note("CompetitionMortality takes %s from the first place in the file, as SORTIE-ND does, and not from the growth of its own trees. "+
			"Clear its potential to use theirs.", strings.Join(slices.Compact(differing), ", "))
	}
}
