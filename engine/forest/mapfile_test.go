package forest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/forest"
)

func withMapFile(t *testing.T, table string, settings ...string) *engine.Project {
	path := filepath.Join(t.TempDir(), "plot.csv")
	enginetest.Must(t, os.WriteFile(path, []byte(table), 0o600))
	return enginetest.Parse(t, oaks, append(settings, "trees.map_file="+path)...)
}

func described(t *testing.T, p *engine.Project) (lines []string) {
	trees := enginetest.Start(t, p, 1).Populations()[0].(*forest.Trees)
	for row := range trees.Len() {
		lines = append(lines, fmt.Sprintf("%s (%.2f, %.2f) %.1f cm %.1f m",
			forest.StageNames[trees.Stage.V[row]], trees.X.At(row), trees.Y.At(row), trees.Diameter(row), trees.Height.At(row)))
	}
	return lines
}

var onTheMap = []string{"site.easting=512000.5", "site.northing=6200000"}

func TestATreeMapFileInItsDialects(t *testing.T) {
	const want = "adult (1.25, 2.00) 30.0 cm 20.0 m; adult (100.00, 0.00) 12.5 cm 9.5 m"
	for _, table := range []string{
		"x,y,species,dbh,height\n1.25,2,Oak,30,20\n100,0,Oak,12.5,9.5\n",
		"Plot 7\r\n\r\nTag;Sp;DBH (mm);Ht_cm;X [m];Y [m]\r\n1;OAK;300;2000;1,25;2\r\n;;;;;\r\n2;oak;125;950;100;0\r\n",
		"x,y,species,dbh,height\nm,m,,mm,m\n1.25,2,Oak,300,20\n100,0,Oak,125,9.5\n",
		"X\tY\tSpecies\tType\tDiam\tHeight\n512001.75\t6200002\tOak\tAdult\t30\t20\n512100.5\t6200000\tOak\tSapling\t12.5\t9.5\n",
	} {
		if got := strings.Join(described(t, withMapFile(t, table, onTheMap...)), "; "); got != want {
			t.Errorf("%q gives %s", table, got)
		}
	}
}

func TestTheMeasureThatIsGivenSetsTheStage(t *testing.T) {
	got := described(t, withMapFile(t, `x,y,species,stage,diam10,dbh,height
		1,1,Oak,,1,,
		1,1,Oak,,4,NA,
		1,1,Oak,,,3,0
		1,1,Oak,sapling,4,,
		1,1,Oak,seedling,1,0,
		1,1,Oak,snag,,40,12
		1,1,Oak,,,,0.5
		1,1,Oak,,,,25`))
	const seedling, sapling = "seedling (1.00, 1.00) 1.0 cm 1.0 m", "sapling (1.00, 1.00) 4.0 cm 6.1 m"
	for i, want := range []string{seedling, sapling, sapling, sapling, seedling, "snag (1.00, 1.00) 40.0 cm 12.0 m", "seedling", "adult"} {
		if !strings.HasPrefix(got[i], want) {
			t.Errorf("tree %d is %s, want %s", i+1, got[i], want)
		}
	}
}

func TestUnusedColumnsAreRemarkedOn(t *testing.T) {
	p := withMapFile(t, "x,y,species,dbh,vigour\n1,1,Oak,20,good")
	if notes := enginetest.Start(t, p, 1).Project().Origin.Notes; len(notes) != 1 || !strings.Contains(notes[0], "vigour") {
		t.Errorf("the notes are %q", notes)
	}
	enginetest.OneDigest(t, p, 2)
}

func TestFaultsInATreeMapFileNameTheLine(t *testing.T) {
	const header = "x,y,species,dbh\n1,1,Oak,20\n"
	for table, want := range map[string]string{
		header + "2,2,Ash,20":                       `plot.csv:3: trees: there is no species "Ash"`,
		header + "\n2,70,Oak,20":                    "plot.csv:4: trees: (2, 70) is outside the plot",
		header + "2,2,Oak,-4":                       "plot.csv:3: trees: dbh: -4 cm is out of range",
		header + "2,2,Oak,":                         "plot.csv:3: trees: the tree has neither a diameter nor a height",
		header + ",2,Oak,5":                         "plot.csv:3: trees: x has no value",
		"x,species,dbh\n1,Oak,20":                   "plot.csv:1: trees: there is no column y",
		"x,y,species\n1,1,Oak":                      "there is no column of sizes",
		"x,y,species,dbh (cubits)\n1,1,Oak,2":       "a unit that is not known",
		"x,y,species,dbh\n512001,6200002,Oak,20":    "set site.easting and site.northing",
		"x,y,species,dbh,stage\n1,1,Oak,20,ancient": `there is no stage "ancient"`,
	} {
		enginetest.Mentions(t, engine.Check(withMapFile(t, table)).Err(), want)
	}
	enginetest.Mentions(t, engine.Check(withMapFile(t, "x,y,species,dbh\n20,20,Oak,20", "site.easting=10")).Err(), "plot_x and plot_y")
}
