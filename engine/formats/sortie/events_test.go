package sortie_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/enginetest"
	"alma/engine/forest/dispersal"
	"alma/engine/forest/disturbance"
	"alma/engine/formats/sortie"
	"alma/engine/param"
	"alma/engine/space"
)

func firAndOak(element string, fir, oak float64) string {
	return fmt.Sprintf(`<%s><v species="Fir">%v</v><v species="Oak">%v</v></%[1]s>`, element, fir, oak)
}

// readOneBehavior imports a file with a plot of 20 × 16 m, steps of 5 years and a single behavior.
func readOneBehavior(t *testing.T, name, values, grids string) (*engine.Project, error) {
	t.Helper()
	curves := ""
	for _, curve := range strings.Fields("SeedlingHeightDiam SaplingHeightDiam AdultHeightDiam SaplingCrownRadDiam AdultCrownRadDiam SaplingCrownHeightHeight AdultCrownHeightHeight") {
		curves += firAndOak("tr_what"+curve, 0, 0)
	}
	path := filepath.Join(t.TempDir(), "params.xml")
	enginetest.Must(t, os.WriteFile(path, fmt.Appendf(nil, `<paramFile fileCode="07050101">
<plot><timesteps>4</timesteps><yearsPerTimestep>5</yearsPerTimestep><randomSeed>1</randomSeed><plot_lenX>20</plot_lenX><plot_lenY>16</plot_lenY></plot>
<trees><tr_speciesList><tr_species speciesName="Fir"/><tr_species speciesName="Oak"/></tr_speciesList></trees><allometry>%s</allometry>
<behaviorList><behavior><behaviorName>%s</behaviorName><listPosition>1</listPosition></behavior></behaviorList>
%s<%[2]s1>%[4]s</%[2]s1></paramFile>`, curves, name, grids, values), 0o600))
	return sortie.Read(path)
}

func cutEvent(step int, cutType, amountType, rest string) string {
	return fmt.Sprintf(`<ha_cutEvent><ha_applyToSpecies species="Oak"/><ha_timestep>%d</ha_timestep><ha_cutType>%s</ha_cutType>
<ha_cutAmountType>%s</ha_cutAmountType>%s</ha_cutEvent>`, step, cutType, amountType, rest)
}

func cutRange(low, high, amount float64) string {
	return fmt.Sprintf("<ha_dbhRange><ha_low>%v</ha_low><ha_high>%v</ha_high><ha_amountToCut>%v</ha_amountToCut></ha_dbhRange>", low, high, amount)
}

func TestCutEventsBecomeRowsInRunningOrder(t *testing.T) {
	const edgeCell = `<ha_applyToCell x="2" y="1"/>`
	p, err := readOneBehavior(t, "Harvest",
		cutEvent(2, "partial", "absolute density", edgeCell+cutRange(30, 40, 7)+cutRange(10, 20, 5)+`<ha_tallestFirst>0</ha_tallestFirst>
			<ha_priority><ha_name>Tree Age</ha_name><ha_type>int</ha_type><ha_min>3</ha_min><ha_max>9</ha_max></ha_priority>`)+
			cutEvent(2, "gap", "absolute density", edgeCell+cutRange(12, 20, 0)+firAndOak("ha_percentSeedlingsDie", 40, 0)), "")
	enginetest.Must(t, err)
	event := disturbance.Event{Time: 10 * clock.Year, Species: param.SpeciesList{1}, Area: space.Area{{West: 16, South: 8, East: 20, North: 16}}}
	seedlings, oldFirst := event, disturbance.Priorities{{Member: "tree_age", Low: 3, High: 9}}
	seedlings.Species = param.SpeciesList{0}
	removal := func(measure disturbance.Measure, amount, from, to float64) disturbance.Removal {
		return disturbance.Removal{Amount: amount, Measure: measure, From: from, To: to, SnagClass: -1}
	}
	want := []disturbance.Cut{
		{Event: event, Removal: removal(disturbance.PercentOfStems, 100, 12, 3000), Type: disturbance.GapCut},
		{Event: seedlings, Removal: removal(disturbance.PercentOfSeedlings, 40, 0, 3000), Type: disturbance.GapCut},
		{Event: event, Removal: removal(disturbance.StemsPerHectare, 10, 10, 20), Order: disturbance.SmallestFirst, First: oldFirst},
		{Event: event, Removal: removal(disturbance.StemsPerHectare, 14, 30, 40), Order: disturbance.SmallestFirst, First: oldFirst},
	}
	if got := p.Behaviors[0].Params.(*disturbance.Harvest).Cuts; !reflect.DeepEqual(got, want) {
		t.Errorf("the rows are\n%+v, want\n%+v", got, want)
	}
	enginetest.Mentions(t, fmt.Errorf("%q", p.Origin.Notes), "in reverse", "multiplied by 2", "does not stop at a DBH of 20")
}

func TestMasterCutsGridSetsTheCellsOfEvents(t *testing.T) {
	p, err := readOneBehavior(t, "Harvest", cutEvent(1, "clear", "", `<ha_applyToCell x="1" y="3"/>`),
		`<grid gridName="harvestmastercuts"><ma_lengthXCells>10</ma_lengthXCells><ma_lengthYCells>4</ma_lengthYCells></grid>`)
	enginetest.Must(t, err)
	area := p.Behaviors[0].Params.(*disturbance.Harvest).Cuts[0].Area
	if g := p.Grids[0]; len(p.Grids) != 1 || g.Name != disturbance.HarvestGrid || g.CellHeight != 4 || area[0] != (space.Box{West: 10, South: 12, East: 20, North: 16}) {
		t.Errorf("the grid is %+v and the area %v", g, area)
	}
}

func plantEvent(fir, oak float64) string {
	return `<pl_plantEvent><pl_applyToSpecies species="Fir"/><pl_applyToSpecies species="Oak"/><pl_timestep>1</pl_timestep><pl_applyToCell x="0" y="0"/>
<pl_spaceType>gridded</pl_spaceType><pl_distanceOrDensity>3</pl_distanceOrDensity>` + firAndOak("pl_amountToPlant", fir, oak) + "</pl_plantEvent>"
}

func TestPlantedSpeciesOfEqualShareHaveOneRow(t *testing.T) {
	p, err := readOneBehavior(t, "Plant", plantEvent(50, 50)+plantEvent(30, 70), "")
	enginetest.Must(t, err)
	var got []string
	for _, row := range p.Behaviors[0].Params.(*disturbance.Planting).Plantings {
		got = append(got, fmt.Sprint(row.Species, row.Share, row.Spacing))
	}
	if want := []string{"[0] 30 3", "[1] 70 3", "[0 1] 100 3"}; !reflect.DeepEqual(got, want) {
		t.Errorf("the rows are %q, want %q", got, want)
	}
}

func TestBadEventsAreExplained(t *testing.T) {
	const cell = `<ha_applyToCell x="0" y="0"/>`
	for _, c := range []struct{ name, values, place, cause string }{
		{"Harvest", cutEvent(1, "clear", "", `<ha_applyToCell x="3" y="0"/>`), "ha_applyToCell", "from 0 to 2"},
		{"Harvest", cutEvent(0, "clear", "", cell), "ha_timestep", "out of range"},
		{"Harvest", cutEvent(1, "claer", "", cell), "ha_cutType", "clear"},
		{"Harvest", cutEvent(1, "partial", "absolute density", cell), "ha_cutEvent", "no <ha_dbhRange>"},
		{"Plant", plantEvent(50, 40), "pl_amountToPlant", "add up to 90"},
	} {
		_, err := readOneBehavior(t, c.name, c.values, "")
		enginetest.Mentions(t, err, c.place, c.cause)
	}
}

func TestEachSpeciesTakesTheCropOfItsOwnKernel(t *testing.T) {
	p, err := readOneBehavior(t, "NonGapDisperse", firAndOak("di_canopyFunction", 0, 1)+
		firAndOak("di_weibullCanopySTR", 15, 3)+firAndOak("di_lognormalCanopySTR", 0, 8)+firAndOak("di_weibullCanopyBeta", 2, 1.5), "")
	enginetest.Must(t, err)
	b := p.Behaviors[0].Params.(*dispersal.Spatial)
	if got := fmt.Sprint(b.STR, b.Beta); got != "[15 8] [2 1.5]" {
		t.Errorf("STR and beta are %s", got)
	}
}
