package sortie

import (
	"cmp"
	"slices"
	"strings"

	"alma/engine"
	"alma/engine/catalog"
	"alma/engine/forest"
	"alma/engine/forest/dispersal"
	"alma/engine/forest/growth"
	"alma/engine/forest/light"
	"alma/engine/forest/mortality"
	"alma/engine/param"
	"alma/engine/pop"
)

// listed is an entry of the file's behavior list.
type listed struct {
	*element
	name  engine.SortieName
	kind  *engine.Kind
	apply pop.Scope
}

func (im *importer) readBehaviors() {
	var list []listed
	for e := range im.root.child("behaviorList").use().all("behavior") {
		if b, ok := im.identify(e); ok {
			list = append(list, b)
		}
	}
	if len(list) > engine.MaxBehaviors {
		im.fail(nil, "there are %d behaviors and the limit is %d", len(list), engine.MaxBehaviors)
	}
	if len(im.problems) > 0 {
		return
	}
	list = im.gatherFamilies(list)
	for _, b := range list {
		im.add(b, idOf(b, list))
	}
	im.stand.KeepCrowns = lightAroundGrowth(list)
}

func (im *importer) identify(e *element) (listed, bool) {
	name := im.required(e, "behaviorName")
	for _, kind := range catalog.Behaviors {
		for _, known := range kind.Sortie {
			if strings.EqualFold(known.Name, name.value()) {
				return listed{e, known, kind, im.readApply(e, kind)}, true
			}
		}
	}
	if name != nil {
		im.fail(name, "Alma has no behavior %q; remove it from the file, or see `alma behaviors` for those it has", name.text)
	}
	return listed{}, false
}

func (im *importer) readApply(behavior *element, kind *engine.Kind) pop.Scope {
	apply := make(pop.Scope, len(im.project.Species))
	stumps := false
	for e := range behavior.all("applyTo") {
		species, stage, ok := im.target(e)
		switch {
		case !ok || kind.Family == engine.Output: // these lines only repeat what the output's own element says
		case kind.Targets == nil:
			im.note("%s does not choose trees by <applyTo>, so those lines are not used.", kind.Title)
		case kind.Targets.Allowed == pop.Only(forest.Seed):
			apply[species] = kind.Targets.Allowed // SORTIE-ND looks only at the species
		case kind.Targets.Allowed.Has(stage):
			apply[species] |= pop.Only(stage)
		case stage == forest.Stump:
			stumps = true
		default:
			im.fail(e, "%s applies to %s, not to %ss; remove this line", kind.Title,
				strings.Join(kind.Targets.Named(kind.Targets.Allowed), ", "), forest.StageNames[stage])
		}
	}
	if stumps {
		im.note("%s is applied to stumps, which no behavior of this file makes.", kind.Title)
	}
	return apply
}

func (im *importer) target(e *element) (species int, stage pop.Stage, ok bool) {
	species, ok = im.species(e, e.attribute("species"))
	i, err := param.Match("stage", e.attribute("type"), forest.StageNames)
	return species, pop.Stage(i), im.report(e, err) && ok
}

// gatherFamilies lists the behaviors as SORTIE-ND runs them: each of four families together, where
// its first member stands. A light map or light at points, which has no trees, keeps its place.
func (im *importer) gatherFamilies(list []listed) []listed {
	together := []engine.Family{light.Family, growth.Family, mortality.Family, dispersal.Family}
	var order []listed
	for _, b := range list {
		place := len(order)
		kin := func(other listed) bool { return other.kind.Family == b.kind.Family }
		if first := slices.IndexFunc(order, kin); first >= 0 && b.kind.Targets != nil && slices.Contains(together, b.kind.Family) {
			for place = first; place < len(order) && kin(order[place]); {
				place++
			}
		}
		if place < len(order) {
			im.note("%s was moved up behind %s, where SORTIE-ND runs it.", b.name.Name, order[place-1].name.Name)
		}
		order = slices.Insert(order, place, b)
	}
	return order
}

// idOf names a behavior by its kind, or by its stages where the kind is listed more than once.
func idOf(b listed, list []listed) string {
	if b.kind.Targets == nil || !slices.ContainsFunc(list, func(other listed) bool { return other.kind == b.kind && other.element != b.element }) {
		return b.kind.Name
	}
	stages := b.kind.Targets.Named(b.apply.Stages())
	if b.apply.Stages() == forest.Juveniles {
		stages = []string{"juvenile"}
	}
	return strings.Join(append(stages, string(b.kind.Family)), "-")
}

func (im *importer) add(b listed, id string) {
	c := im.project.AddBehavior(b.kind, id)
	if b.kind.Targets != nil {
		c.Apply = b.apply
	}
	im.comesFrom(c.Path(), b.element)
	for _, setting := range b.name.Implies {
		im.report(b.element, im.project.Set(c.Path()+"."+setting))
	}
	plain := strings.TrimSuffix(strings.TrimSuffix(b.name.Name, " diam only"), " height only")
	name := cmp.Or(b.name.Element, plain) + b.child("listPosition").value()
	if b.kind.Family == engine.Output {
		name = plain // these elements carry no list position
	}
	values := im.root.child(name)
	block := im.project.Block(c)
	required := func(f *param.Field) bool { return f.Sortie != "" && !strings.HasSuffix(f.Sortie, "?") }
	if values == nil && slices.ContainsFunc(block.Fields, required) {
		im.fail(b.element, "the file has no <%s> with this behavior's values; add it or mend <listPosition>", name)
		return
	}
	if read := irregular[b.kind]; read != nil {
		read(im, c, values)
	}
	im.fill(block, values)
}

// irregular holds the readers of what sortie tags cannot describe, such as lists of events. Each is
// registered by the file that holds it, and runs before the tagged fields are filled. It gets the
// behavior's element, which may be nil, or for a section the whole file.
var irregular = map[*engine.Kind]func(im *importer, c *engine.Component, values *element){}
