package sortie_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// nciGrowth returns the element of NCI growth with the given values. Effects not chosen in them are off.
func nciGrowth(values string) string {
	for _, choice := range []string{
		"nciWhichShadingEffect", "nciWhichCrowdingEffect", "nciWhichNCITerm", "nciWhichSizeEffect", "nciWhichDamageEffect", "gr_stochGrowthMethod",
		"nciWhichPrecipitationEffect", "nciWhichTemperatureEffect", "nciWhichNitrogenEffect", "nciWhichInfectionEffect",
	} {
		if !strings.Contains(values, choice) {
			values += valued(choice, 0)
		}
	}
	return "<NCIMasterGrowth9>" + both(0.5, "gr_nciMaxPotentialGrowth") + values + "</NCIMasterGrowth9>"
}

func valued(name string, value float64) string { return fmt.Sprintf("<%s>%g</%[1]s>", name, value) }

func TestNCICodesBecomeChoices(t *testing.T) {
	radii := valued("nciMaxAdultCrowdingRadius", 12) + valued("nciMaxSaplingCrowdingRadius", 4) + valued("nciBADefaultDBH", 15)
	for values, want := range map[string][]string{
		valued("nciWhichNCITerm", 6) + radii:                                            {"index.term=basal area and ratio", "index.reference_dbh="},
		valued("nciWhichNCITerm", 7) + radii:                                            {"index.term=basal area and ratio", "index.reference_dbh=15", "index.sapling_radius.Oak=4"},
		valued("gr_stochGrowthMethod", 7) + both(1, "gr_hetNormInt", "gr_hetNormSigma"): {"noise.distribution=heteroscedastic"},
		valued("nciWhichPrecipitationEffect", 1) + valued("nciDoubLocPrecipType", 1) + valued("nciWeibPrecipType", 2) +
			both(2, "nciWeibPrecipEffA", "nciWeibPrecipEffB", "nciWeibPrecipEffC"): {"precipitation.measure=water deficit"},
	} {
		p := open(t, small(t, withBehavior("NCIMasterGrowth", nciGrowth(values))...))
		for _, setting := range want {
			holds(t, p, "behavior.nci-growth."+setting)
		}
	}
	for values, phrase := range map[string]string{
		valued("gr_stochGrowthMethod", 1): "no distribution of growth",
		valued("nciWhichNCITerm", 12):     "from 0 to 11",
		valued("nciWhichNCITerm", 9):      "no <nciBADefaultDBH>",
	} {
		refused(t, []string{phrase}, small(t, withBehavior("NCIMasterGrowth", nciGrowth(values))...))
	}
}

func TestCompetitionMortalityKeepsTheFilesFirstPotential(t *testing.T) {
	model := func(ahead string) string {
		return small(t, slices.Concat(
			[]string{"<yearsPerTimestep>2", "<yearsPerTimestep>1", "<behaviorList>", ahead + "<behaviorList>"},
			withBehavior("NCIMasterGrowth", nciGrowth(valued("nciWhichSizeEffect", 1)+both(2, "nciSizeEffectX0", "nciSizeEffectXb"))),
			withBehavior("CompetitionMortality", "<CompetitionMortality9>"+both(0.1, "mo_CompMort", "mo_CompMortMax")+"</CompetitionMortality9>"),
			[]string{"<behaviorName>StochasticMortality", "<behaviorName>RemoveDead", `<applyTo species="Fir" type="Adult"/></behavior>`, "</behavior>",
				`<applyTo species="Fir" type="Adult"/></behavior>`, "</behavior>"},
		)...)
	}
	holds(t, open(t, model("")), "behavior.competition-mortality.potential.max_growth=")
	p := open(t, model("<Other>"+both(0.9, "gr_nciMaxPotentialGrowth")+"</Other>"))
	holds(t, p, "behavior.competition-mortality.potential.max_growth=0.9", "behavior.competition-mortality.potential.mode=")
	mentions(t, notes(p), "takes gr_nciMaxPotentialGrowth from the first place")
}

func TestHeightGrowthIsTakenFromTreesWhoseHeightFollows(t *testing.T) {
	p := open(t, small(t, slices.Concat(withBehavior("HeightIncrementer", ""), withBehavior("NCIMasterGrowth", nciGrowth("")))...))
	if stages := p.Behavior("height-from-diameter").Apply.Stages(); stages != 0 {
		t.Errorf("height growth still applies to the stages %b", stages)
	}
	mentions(t, notes(p), "height-from-diameter is not applied to the trees of nci-growth")
}

func TestClimateStepsBecomeYears(t *testing.T) {
	values := valued("sc_ciAWS", 50) + valued("sc_ciLTM", 2)
	series := `<v ts="-1">9</v><v ts="1">1</v><v ts="2">2</v><v ts="3">3</v><v ts="4">4</v>`
	for month := range strings.FieldsSeq("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec") {
		values += valued("sc_ci"+month+"Rad", 0) + fmt.Sprintf("<sc_ciMonthlyTemp%s>%s</sc_ciMonthlyTemp%[1]s><sc_ciMonthlyPpt%[1]s>%[2]s</sc_ciMonthlyPpt%[1]s>", month, series)
	}
	text := small(t, withBehavior("ClimateImporter", "<ClimateImporter9>"+values+"</ClimateImporter9>")...)
	const weather = "behavior.climate-records.weather."
	holds(t, open(t, text), weather+"1.year=-2", weather+"1.temperature=9", weather+"26.year=3", weather+"26.month=February", weather+"26.precipitation=2")
	refused(t, []string{"only one of temperature and precipitation"}, strings.Replace(text, `<v ts="4">4</v>`, "", 1))
}
