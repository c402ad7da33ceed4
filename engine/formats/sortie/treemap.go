package sortie

import (
	"iter"
	"math"
	"slices"
	"strings"

	"alma/engine/forest"
	"alma/engine/param"
	"alma/engine/pop"
	"alma/engine/report/sortieout"
)

// valueKinds pairs the elements that hold values with the part of a name that declares their codes.
var valueKinds = []struct{ element, codes string }{{"fl", "float"}, {"int", "int"}, {"ch", "char"}, {"bl", "bool"}}

// code identifies a member within a map.
type code struct{ element, number string }

// declared yields the codes in elements such as tm_floatCodes or ma_packageIntCodes, each with its
// place in valueKinds.
func declared(e *element, prefix, group string) iter.Seq2[int, *element] {
	return func(yield func(int, *element) bool) {
		for i, kind := range valueKinds {
			for c := range e.child(prefix + group + kind.codes + "Codes").all(prefix + kind.codes + "Code") {
				if !yield(i, c.use()) {
					return
				}
			}
		}
	}
}

// labels reads which member each code stands for.
func labels(e *element, prefix, group string) map[code]string {
	found := map[code]string{}
	for kind, c := range declared(e, prefix, group) {
		found[code{valueKinds[kind].element, c.text}] = c.attribute("label")
	}
	return found
}

func (im *importer) label(known map[code]string, value *element) string {
	label, ok := known[code{strings.TrimPrefix(strings.ToLower(value.use().name), "p"), value.attribute("c")}]
	if !ok {
		im.fail(value, "the code %q is not declared at the top of this map; add it there", value.attribute("c"))
	}
	return label
}

// memberName returns Alma's name for a tree member, or nothing for one that is always worked out.
func memberName(label string) string {
	if name, settable := sortieout.MemberName(label); settable {
		return name
	}
	return ""
}

// mappedMember is memberName for a value in a tree map.
func (im *importer) mappedMember(label string) string {
	name, known := im.members[label]
	if !known {
		if name = memberName(label); name == "" && label != "" {
			im.note("The tree map's values of %s are not used; each run works them out.", label)
		}
		im.members[label] = name
	}
	return name
}

func (im *importer) readTreeMap(treeMap *element) {
	// A tree's sp counts in the map's own species list, if it has one.
	var species []int
	for e := range treeMap.child("tm_speciesList").use().all("tm_species") {
		i, _ := im.species(e, e.attribute("speciesName"))
		species = append(species, i)
	}
	for i := len(species); treeMap.child("tm_speciesList") == nil && i < len(im.project.Species); i++ {
		species = append(species, i)
	}
	settings := make([][forest.Snag + 1]map[code]string, len(im.project.Species))
	for e := range treeMap.all("tm_treeSettings") {
		i, _ := im.species(e.use(), e.attribute("sp"))
		settings[i][im.stageCode(e)] = labels(e, "tm_", "")
	}
	for e := range treeMap.all("tree") {
		if len(im.problems) >= mostProblems {
			break
		}
		i := im.whole(e.use(), e.attribute("sp"), 0, int64(len(species)-1))
		if stage := im.stageCode(e); len(im.problems) == 0 {
			im.readTree(e, species[i], stage, settings[species[i]][stage])
		}
	}
}

func (im *importer) stageCode(e *element) pop.Stage {
	return pop.Stage(im.whole(e, e.attribute("tp"), 0, int64(forest.Snag)))
}

func (im *importer) readTree(e *element, species int, stage pop.Stage, known map[code]string) {
	mapped := slices.Index(forest.MappedStages, stage)
	if mapped < 0 {
		im.fail(e, "a tree map cannot hold a %s; remove it", forest.StageNames[stage])
		return
	}
	none := math.NaN()
	tree := forest.MappedTree{Species: param.Species(species), Stage: forest.MappedStage(mapped), X: none, Y: none, Diameter: none, Height: none}
	diam10 := none
	for _, value := range e.children {
		switch name := im.mappedMember(im.label(known, value)); name {
		case "":
		case "x":
			tree.X = im.real(value)
		case "y":
			tree.Y = im.real(value)
		case "height":
			tree.Height = given(im.real(value))
		case "dbh":
			tree.Diameter = im.real(value)
		case "diam10":
			diam10 = im.real(value)
		default:
			tree.Members = append(tree.Members, forest.MemberValue{Name: name, Value: value.text})
		}
	}
	if stage == forest.Seedling {
		tree.Diameter = diam10
	} else if math.IsNaN(tree.Diameter) {
		tree.Diameter = im.project.Section(forest.AllometryKind).Params.(*forest.Allometry).DBH(species, diam10)
	}
	tree.Diameter = math.Round(tree.Diameter*1000) / 1000 // as SORTIE-ND does
	im.addTree(im.place(e), tree)
}

// given turns the 0 with which SORTIE-ND says "use the allometry" into no value.
func given(height float64) float64 {
	if height == 0 {
		return math.NaN()
	}
	return height
}

func (im *importer) addTree(place string, tree forest.MappedTree) {
	im.project.Origin.Places[param.RowKey("trees.map", len(im.stand.Map), "")] = place
	im.stand.Map = append(im.stand.Map, tree)
}
