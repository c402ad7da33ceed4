package sortie

import (
	"cmp"
	"slices"

	"alma/engine"
	"alma/engine/forest/disturbance"
	"alma/engine/param"
)

func init() {
	irregular[disturbance.HarvestKind] = readHarvest
	irregular[disturbance.EpisodicMortalityKind] = readEpisodes
}

// amountTypes holds the file's words in the order of disturbance.Measure.
var amountTypes = []string{"percent of density", "percent of basal area", "absolute density", "absolute basal area"}

// anySize is the DBH in cm up to which SORTIE-ND takes trees in a gap cut or clear-cut.
const anySize = 3000

func readHarvest(im *importer, c *engine.Component, values *element) {
	p, harvest := im.newPlan(c, "ha_", "cuts", "harvestmastercuts", disturbance.HarvestGrid), c.Params.(*disturbance.Harvest)
	for _, e := range p.events(values, "cutEvent") {
		cut := disturbance.Cut{Type: disturbance.CutType(p.choice(e.element, "cutType", disturbance.PartialCut.Choices()))}
		if flag := e.child("ha_tallestFirst"); flag != nil {
			if tallest, err := param.ParseFlag(flag.value()); im.report(flag, err) && !tallest {
				cut.Order = disturbance.SmallestFirst
			}
		}
		cut.First = p.priorities(e.element)
		for _, episode := range p.removals(e, cut.Type != disturbance.PartialCut) {
			cut.Event, cut.Removal = episode.Event, episode.Removal
			p.becomesRow(e.element, len(harvest.Cuts))
			harvest.Cuts = append(harvest.Cuts, cut)
		}
	}
}

func readEpisodes(im *importer, c *engine.Component, values *element) {
	p := im.newPlan(c, "ds_", "episodes", "mortepisodemastercuts", disturbance.EpisodeGrid)
	mortality := c.Params.(*disturbance.EpisodicMortality)
	for _, e := range p.events(values, "deathEvent") {
		for _, episode := range p.removals(e, false) {
			p.becomesRow(e.element, len(mortality.Episodes))
			mortality.Episodes = append(mortality.Episodes, episode)
		}
	}
}

// removals turns an event into a row for each size range, then rows for its seedlings.
func (p *plan) removals(e plannedEvent, clearing bool) []disturbance.Episode {
	ranges := p.sizeRanges(e, clearing)
	if len(e.Species) == 0 {
		// No tree is taken, but the cut still disturbs the ground.
		e.Species, ranges = param.SpeciesList{0}, []disturbance.Removal{{To: anySize, SnagClass: -1}}
	}
	var rows []disturbance.Episode
	for _, r := range ranges {
		rows = append(rows, disturbance.Episode{Event: e.Event, Removal: r})
	}
	for _, share := range p.shares(e.child(p.prefix+"percentSeedlingsDie"), func(param.Species) bool { return true }) {
		e.Species = share.species
		seedlings := disturbance.Removal{Amount: share.value, Measure: disturbance.PercentOfSeedlings, To: anySize, SnagClass: -1}
		rows = append(rows, disturbance.Episode{Event: e.Event, Removal: seedlings})
	}
	return rows
}

func (p *plan) sizeRanges(e plannedEvent, clearing bool) []disturbance.Removal {
	r := disturbance.Removal{SnagClass: -1}
	if class := e.child(p.prefix + "maxSnagDecayClass"); class != nil {
		r.SnagClass = int(max(-1, p.whole(class, class.value(), -1<<31, 1<<31-1)))
	}
	if !clearing {
		r.Measure = disturbance.Measure(p.choice(e.element, "cutAmountType", amountTypes))
		p.required(e.element, p.prefix+"dbhRange")
	} else if stated := e.child(p.prefix + "cutAmountType").value(); stated != "" && stated != amountTypes[0] {
		p.note("The cut at line %d is not partial, so as in SORTIE-ND it takes a %s and not a %s.", e.line, amountTypes[0], stated)
	}
	scale := 1.0
	if r.Measure.PerHectare() && e.oversize > 1+1e-9 {
		scale = e.oversize
		p.note("The amounts of the event at line %d were multiplied by %.4g, because SORTIE-ND counts cells that the plot's edge cuts off as whole.", e.line, scale)
	}
	var ranges []disturbance.Removal
	for size := range e.all(p.prefix + "dbhRange") {
		r.From, r.To, r.Amount = p.number(size, "low"), p.number(size, "high"), p.number(size, "amountToCut")*scale
		ranges = append(ranges, r)
	}
	slices.SortStableFunc(ranges, func(a, b disturbance.Removal) int { return cmp.Compare(a.From, b.From) })
	if clearing {
		if len(ranges) == 0 {
			ranges = append(ranges, r)
		}
		if first := ranges[0]; first.To != 0 && first.To != anySize {
			p.note("The cut at line %d is not partial, so as in SORTIE-ND it does not stop at a DBH of %g cm.", e.line, first.To)
		}
		ranges[0].To, ranges[0].Amount = anySize, cmp.Or(ranges[0].Amount, 100)
	}
	return ranges
}

func (p *plan) priorities(event *element) disturbance.Priorities {
	var list disturbance.Priorities
	for e := range event.all("ha_priority") {
		label, low := p.required(e, "ha_name"), p.number(e, "min")
		priority := disturbance.Priority{Member: memberName(label.value()), Low: low, High: low}
		if high := e.child("ha_max").use(); e.child("ha_type").value() != "bool" && high != nil {
			priority.High = p.real(high)
		}
		switch {
		case label == nil:
		case priority.Member == "":
			p.fail(label, "trees cannot be given priority by %q; name another member, such as DBH or Growth", label.text)
		case priority.Low > priority.High:
			p.fail(e, "its lowest value is above its highest; swap them")
		default:
			list = append(list, priority)
		}
	}
	return list
}
