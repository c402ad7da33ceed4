package sortie

import (
	"cmp"
	"strconv"
	"strings"
)

// nciEffects are the choices of an NCI behavior, each in an element nciWhich…; 0 leaves the effect out.
var nciEffects = [...]string{
	"ShadingEffect", "CrowdingEffect", "NCITerm", "SizeEffect", "DamageEffect",
	"PrecipitationEffect", "TemperatureEffect", "NitrogenEffect", "InfectionEffect",
}

type nciChoices [len(nciEffects)]int

// retired holds the behaviors that version 7.02 merged into the NCI behaviors, with the choices that
// SORTIE-ND's window makes for each when it opens an older file.
var retired = map[string]struct {
	successor string
	choices   nciChoices
}{
	"NCIGrowth":                   {"NCIMasterGrowth", nciChoices{1, 1, 2, 1, 1}},
	"NCIBAGrowth":                 {"NCIMasterGrowth", nciChoices{0, 2, 4, 1}},
	"NCIJuvenileGrowth":           {"NCIMasterGrowth", nciChoices{0, 3, 5, 3}},
	"WeibullClimateGrowth":        {"NCIMasterGrowth", nciChoices{0, 1, 3, 2, 0, 1, 1}},
	"WeibullClimateQuadratGrowth": {"NCIMasterQuadratGrowth", nciChoices{0, 3, 3, 0, 0, 1, 1}},
	"NCIMortality":                {"NCIMasterMortality", nciChoices{1, 1, 2, 1, 1}},
	"WeibullClimateSurvival":      {"NCIMasterMortality", nciChoices{0, 1, 3, 2, 0, 1, 1}},
}

// An element of a retired behavior trades its prefix for "nci", unless renamed lists the rest of its name.
var (
	retiredPrefixes = []string{"gr_nci", "mo_nci", "gr_banci", "gr_juvNCI", "gr_weibClimQuad", "gr_weibClim", "mo_weibClim"}
	renamed         = map[string]string{
		"MaxPotentialGrowth": "gr_nciMaxPotentialGrowth", "MaxGrowth": "gr_nciMaxPotentialGrowth",
		"MaxPotentialSurvival": "mo_nciMaxPotentialSurvival", "MaxSurv": "mo_nciMaxPotentialSurvival",

		"CrowdingSlope": "nciCrowdingC", "NCISlope": "nciCrowdingC", "CompEffC": "nciCrowdingC",
		"CrowdingSteepness": "nciCrowdingD", "NCISteepness": "nciCrowdingD", "CompEffD": "nciCrowdingD",
		"SizeSensNCI": "nciCrowdingGamma", "CompEffGamma": "nciCrowdingGamma",

		"NeighDBHEff": "nciAlpha", "NeighDistEff": "nciBeta", "MaxNeighRad": "nciMaxCrowdingRadius",
		"MinNeighDBH": "nciMinNeighborDBH", "MinNeighborDiam10": "nciMinNeighborDBH",
		"Diam10Divisor": "nciDbhDivisor", "OnlyLargerNeighbors": "nciBAOnlyLargerNeighbors",

		"SizeEffectMode": "nciSizeEffectX0", "SizeEffX0": "nciSizeEffectX0", "SizeEffMinDBH": "nciSizeEffectLowerBound",
		"SizeEffectVariance": "nciSizeEffectXb", "SizeEffectVar": "nciSizeEffectXb", "SizeEffXb": "nciSizeEffectXb",

		"PrecipEffA": "nciWeibPrecipEffA", "PrecipEffB": "nciWeibPrecipEffB", "PrecipEffC": "nciWeibPrecipEffC",
		"TempEffA": "nciWeibTempEffA", "TempEffB": "nciWeibTempEffB", "TempEffC": "nciWeibTempEffC",
	}
)

// upgrade rewrites what versions 7.01 to 7.04 wrote differently, so that the readers see one format.
func (im *importer) upgrade() {
	old := im.root.attribute("fileCode") < "0705"
	for behavior := range im.root.child("behaviorList").all("behavior") {
		name, number := behavior.child("behaviorName"), behavior.child("listPosition").value()
		plain, suffix, _ := strings.Cut(name.value(), " ")
		values := im.root.child(plain + number)
		if was, ok := retired[plain]; ok {
			name.text = strings.TrimSpace(was.successor + " " + suffix)
			im.note("%s is read as %s, which replaced it in SORTIE-ND 7.02.", plain, was.successor)
			renameValues(values, was.successor+number)
			completeNCI(values, was.choices)
		} else if old && strings.HasPrefix(plain, "NCIMaster") {
			completeNCI(values, nciChoices{})
		} else if plain == "GLIMapCreator" {
			im.numberLightMap(number)
		}
	}
	if im.root.child("allometry").find("tr_stdAsympCrownRad") != nil && im.root.find("tr_stdMaxCrownRad") == nil {
		im.note("The file has no <tr_stdMaxCrownRad>, so crowns stop at a radius of 10 m, the value that SORTIE-ND's window fills in.")
	}
}

func renameValues(values *element, name string) {
	if values == nil {
		return
	}
	values.name = name
	for _, e := range values.children {
		for _, prefix := range retiredPrefixes {
			if rest, ok := strings.CutPrefix(e.name, prefix); ok {
				e.name = cmp.Or(renamed[rest], "nci"+rest)
				break
			}
		}
	}
}

// completeNCI adds the choices that later versions brought.
func completeNCI(values *element, choices nciChoices) {
	for i, effect := range nciEffects {
		supply(values, "nciWhich"+effect, choices[i])
	}
	supply(values, "gr_stochGrowthMethod", 0)
	supply(values, "nciWeibPrecipType", 0)
	supply(values, "mo_nciMortSurvPeriod", 1)
}

// supply adds a value that an element lacks. It does not count as left over if nothing reads it.
func supply(parent *element, name string, value int) {
	if parent != nil && parent.child(name) == nil {
		parent.children = append(parent.children, &element{name: name, text: strconv.Itoa(value), line: parent.line, column: parent.column, used: true})
	}
}

// numberLightMap gives a GLI map the grid that was called just "GLI Map" while a run could have only one.
func (im *importer) numberLightMap(number string) {
	const plain = "GLI Map"
	for _, within := range []*element{im.root, im.root.child("Output")} {
		for i := 0; within != nil && i < len(within.children); i++ {
			for j, a := range within.children[i].attributes {
				if a.Name.Local == "gridName" && a.Value == plain {
					within.children[i].attributes[j].Value += " " + number
					im.note("The grid %s is read as %[1]s %s, its name in later versions.", plain, number)
				}
			}
		}
	}
}
