package sortie_test

import (
	"slices"
	"strings"
	"testing"
)

const fisheye = "<li_numAziGrids>18</li_numAziGrids><li_numAltGrids>12</li_numAltGrids><li_minSunAngle>0.785</li_minSunAngle>"

var generalLight = "<GeneralLight><li_beamFractGlobalRad>0.5</li_beamFractGlobalRad><li_clearSkyTransCoeff>0.65</li_clearSkyTransCoeff>" +
	"<li_julianDayGrowthStarts>120</li_julianDayGrowthStarts><li_julianDayGrowthEnds>270</li_julianDayGrowthEnds>" +
	both(0.4, "li_lightExtinctionCoefficient") + "</GeneralLight>"

func TestALightMapKeepsItsPlaceAndNumber(t *testing.T) {
	constant := func(stage string) string {
		return `<behavior><behaviorName>ConstantGLI</behaviorName><listPosition>3</listPosition><applyTo species="Fir" type="` + stage + `"/></behavior>`
	}
	p := open(t, small(t, slices.Concat(
		withBehavior("GLIMapCreator", generalLight+"<GLIMapCreator9>"+fisheye+"<li_mapLightHeight>2</li_mapLightHeight></GLIMapCreator9>"+
			"<ConstantGLI3><li_constGLI>50</li_constGLI></ConstantGLI3>"),
		[]string{"<behaviorList>", "<behaviorList>" + constant("Adult"), "</behaviorList>", constant("Sapling") + "</behaviorList>"})...))
	holds(t, p, "behavior.gli-map.grid=GLI Map 9", "behavior.gli-map.height=2")
	var order []string
	for _, c := range p.Behaviors {
		order = append(order, c.ID)
	}
	if got := strings.Join(order, " "); got != "adult-light sapling-light stochastic-mortality remove-dead gli-map" {
		t.Errorf("the order is %s", got)
	}
}

func TestLightPointsAndTheirFile(t *testing.T) {
	points := func(height string) string {
		return small(t, withBehavior("GLIPointCreator", generalLight+"<GLIPointCreator9>"+fisheye+
			`<li_GLIPointsFilename>c:\runs\sensors.txt</li_GLIPointsFilename><li_GLIPoint x="1" y="2" h="3"/>`+
			`<li_GLIPoints><li_GLIPoint x="4" y="5" h="`+height+`"/></li_GLIPoints></GLIPointCreator9>`)...)
	}
	holds(t, open(t, points("6")), "behavior.gli-points.file=sensors.txt", "behavior.gli-points.points.1.y=2", "behavior.gli-points.points.2.height=6")
	refused(t, []string{"<li_GLIPoint>", "tall"}, points("tall"))
}

func TestLightIsImportedWithTheOriginalsHabits(t *testing.T) {
	lightMap := withBehavior("GLIMapCreator", generalLight+"<GLIMapCreator9>"+fisheye+"<li_mapLightHeight>2</li_mapLightHeight></GLIMapCreator9>")
	holds(t, open(t, small(t, lightMap...)), "trees.leap_by_diam10=true", "trees.keep_crowns=false", "sky.skip_midnight_sun=false")

	above := func(name string) string {
		return `<behavior><behaviorName>` + name + `</behaviorName><listPosition>3</listPosition><applyTo species="Fir" type="Adult"/></behavior>`
	}
	p := open(t, small(t, slices.Concat(lightMap, []string{
		"<plot_latitude>50", "<plot_latitude>69",
		"<behaviorList>", "<behaviorList>" + above("GLILight") + above("ConstRadialGrowth"),
		"</paramFile>", "<GLILight3>" + fisheye + "</GLILight3><ConstRadialGrowth3>" + both(1, "gr_adultConstRadialInc") + "</ConstRadialGrowth3></paramFile>",
	})...))
	holds(t, p, "trees.keep_crowns=true", "sky.skip_midnight_sun=true")
	mentions(t, notes(p), "sun does not set")
}
