package farm_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"alma/engine"
	"alma/engine/enginetest"
	"alma/engine/formats/almass"
	"alma/engine/landscape"
	"alma/engine/landscape/farm"
	"alma/engine/landscape/landtest"
	"alma/engine/landscape/vegetation"
)

// foulum returns four years of one crop with vigour 1, in the weather of the reference.
func foulum(t *testing.T, crop string, fields int) *engine.Project {
	weather := fmt.Sprintf("[weather]\nsource = \"ALMaSS file\"\nalmass.file = %q\n",
		enginetest.Reference(t, "almass/data/weather/foulum_90-99_cjt.pre"))
	return enginetest.Parse(t, landtest.Strips(t, 1, slices.Repeat([]landtest.Strip{field}, fields)...)+weather+farmed,
		"run.length=4 years", "site.latitude=56.17", "behavior.farming.only_crop="+crop,
		"behavior.vegetation.least_vigour=1", "behavior.vegetation.most_vigour=1")
}

func useReferenceCurves(t *testing.T, p *engine.Project) {
	curves, _, err := almass.ReadCurves(enginetest.Reference(t, "almass/data/curves/curves_20032015.pre"))
	enginetest.Must(t, err)
	b := p.Behavior("vegetation").Params.(*vegetation.Vegetation)
	b.Curves = nil
	for _, c := range curves {
		for phase, course := range c.Phases {
			if course.Start != nil {
				course.Slopes = slices.Insert(course.Slopes, 0, almass.Slope{From: vegetation.StartValues, Growth: *course.Start})
			}
			for _, s := range course.Slopes {
				b.Curves = append(b.Curves, vegetation.CurveRow{
					Curve: c.ID, Phase: vegetation.Phase(phase), From: s.From, LeafArea: s.LeafArea, GreenLeafArea: s.GreenLeafArea, Height: s.Height,
				})
			}
		}
	}
}

func number(t *testing.T, text string) float64 {
	v, err := strconv.ParseFloat(text, 64)
	enginetest.Must(t, err)
	return v
}

// datedPlan turns the reference's operations that touch the plants into one plan of four years.
func datedPlan(t *testing.T, rows []map[string]string) (plan []farm.Task) {
	operations := map[string]landscape.Operation{
		"spring_plough": landscape.Plough, "autumn_plough": landscape.Plough, "spring_harrow": landscape.Harrow,
		"spring_sow": landscape.Sow, "herbicide": landscape.Herbicide, "row_cultivation": landscape.RowCultivate, "harvest": landscape.Harvest,
		"baling": landscape.StubbleHarrow, // the reference's names are inferred, and this one clears the stubble
	}
	for _, row := range rows {
		for name := range strings.FieldsSeq(row["operations"]) {
			if o, known := operations[name]; known {
				day := farm.Day(number(t, row["day"]))
				plan = append(plan, farm.Task{Plan: "dated", Operation: o, Year: int(number(t, row["year"])) - 1990, From: day, To: day, Share: 1})
			}
		}
	}
	return plan
}

func TestGrowthMatchesALMaSSFromSowingToHarvest(t *testing.T) {
	for file, crop := range map[string]string{
		"spring_barley": "SpringBarley", "field_peas": "FieldPeas", "fodder_beet": "FodderBeet", "maize_silage": "MaizeSilage",
	} {
		t.Run(crop, func(t *testing.T) {
			want := landtest.Rows(t, enginetest.Reference(t, "almass/reference/vegetation/"+file+".csv"))
			p := foulum(t, crop, 1)
			useReferenceCurves(t, p)
			crops, b := p.Behavior("vegetation").Params.(*vegetation.Vegetation), p.Behavior("farming").Params.(*farm.Farming)
			row, err := crops.FindCrop(crop)
			enginetest.Must(t, err)
			crops.Crops[row].Plan, b.Plans = "dated", datedPlan(t, want)
			for i := range b.Effects {
				if b.Effects[i].Operation == landscape.RowCultivate {
					b.Effects[i].Plants = 1 // as in the 2020 program, which made the reference
				}
			}
			table := &engine.Component{Kind: vegetation.TableKind, ID: "table", Params: &vegetation.Table{}}
			p.Behaviors = append(p.Behaviors, table)
			got := landtest.Results(t, p, "vegetation.csv")

			sown, compared := false, 0
			for _, row := range want {
				date := int(number(t, row["year"])-1990)*365 + int(number(t, row["day"]))
				sown = sown || strings.Contains(row["operations"], "sow")
				for _, name := range []string{"height_cm", "lai_total", "lai_green"} {
					if v := number(t, row[name]); sown {
						enginetest.Near(t, fmt.Sprint(name, " on day ", date), number(t, got[date][name]), v, 0.001*v+0.001)
						compared++
					}
				}
				sown = sown && !strings.Contains(row["operations"], "harvest")
			}
			if compared < 3*4*100 {
				t.Errorf("only %d values were compared", compared)
			}
		})
	}
}

// pattern holds a crop's greatest height, its greatest biomass and the day on which it passes 30 cm.
type pattern [3]float64

// medians returns those of the fields, for each year after the first.
func medians(t *testing.T, p *engine.Project, fields int) (years [3]pattern) {
	seen := make([][3]pattern, fields)
	landtest.Watch(t, p, func(land *landscape.Land, date landscape.Date) {
		for i := 0; i < fields && date >= 365; i++ {
			year := &seen[i][date/365-1]
			year[0], year[1] = max(year[0], land.Height.V[i]), max(year[1], land.Biomass.V[i])
			if year[2] == 0 && year[0] > 30 {
				year[2] = float64(date.DayOfYear())
			}
		}
	})
	for year := range years {
		for measure := range len(pattern{}) {
			slices.SortFunc(seen, func(a, b [3]pattern) int { return cmp.Compare(a[year][measure], b[year][measure]) })
			years[year][measure] = seen[fields/2][year][measure]
		}
	}
	return years
}

// The ranges are those of one field of ALMaSS in 1991 to 1993, rounded to 1 cm and 10 g/m². That field
// is one draw of the dates of work, so our median field may pass 30 cm a day outside its range.
func TestOurPlansGiveTheCropPatternsOfALMaSS(t *testing.T) {
	const fields = 101
	for crop, span := range map[string][2]pattern{
		"SpringBarley": {{80, 1010, 143}, {81, 1260, 157}}, "WinterWheat": {{77, 1500, 121}, {78, 1790, 126}},
		"WinterRape": {{142, 1250, 101}, {143, 1560, 113}}, "MaizeSilage": {{200, 1570, 150}, {200, 1930, 173}},
		"FieldPeas": {{79, 300, 135}, {80, 510, 144}}, "FodderBeet": {{45, 2070, 154}, {45, 2330, 172}},
	} {
		for _, curves := range []string{"ALMaSS's curves", "our curves"} {
			t.Run(crop+" by "+curves, func(t *testing.T) {
				p := foulum(t, crop, fields)
				if curves != "our curves" {
					useReferenceCurves(t, p)
				}
				for _, year := range medians(t, p, fields) {
					for i, rounding := range (pattern{0.5, 5, 1}) {
						if year[i] > span[1][i]+rounding || year[i] < span[0][i]-rounding {
							t.Errorf("the medians %.1f miss the range %v", year, span)
						}
					}
				}
			})
		}
	}
}

func TestEveryCropOfTheRealRotationsGrowsByTheRealCurves(t *testing.T) {
	paths, _ := filepath.Glob(enginetest.Reference(t, "almass/data/rotations/*.rot"))
	if len(paths) == 0 {
		t.Fatal("there are no rotation files")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		enginetest.Must(t, err)
		p := foulum(t, "", 1)
		useReferenceCurves(t, p)
		enginetest.Must(t, p.Set("behavior.farming.rotations.1.crops="+strings.Join(strings.Fields(string(text))[4:], ",")))
		enginetest.Must(t, engine.Check(p).Err())
	}
}
