package sortie_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestOneSnagSizeLimitServesAllSpecies(t *testing.T) {
	values := "<mo_snagSizeClass1>15</mo_snagSizeClass1>" + both(35, "mo_snagSizeClass2DBH")
	for size := 1; size <= 3; size++ {
		values += both(0.1, fmt.Sprintf("mo_snag%dWeibullA", size), fmt.Sprintf("mo_snag%dWeibullB", size))
	}
	edits := withBehavior("WeibullSnagMortality", "<WeibullSnagMortality9>"+values+"</WeibullSnagMortality9>")
	edits[1] = strings.ReplaceAll(edits[1], "Adult", "Snag")
	const key = "behavior.weibull-snag-fall."
	holds(t, open(t, small(t, edits...)), key+"small_up_to.Fir=15", key+"small_up_to.Oak=15", key+"medium_up_to.Oak=35")
}

func TestInitialDecayClassesTakeTheirSizesFromTheSizeClasses(t *testing.T) {
	values := both(0, "sd_snagDecompTreefallBeta", "sd_snagDecompSnagfallBeta") +
		"<sd_minSnagBreakHeight>1</sd_minSnagBreakHeight><sd_maxSnagBreakHeight>2</sd_maxSnagBreakHeight>" +
		`<sd_snagDecompInitialClasses><sd_idVals whatSpecies="Oak" whatSizeClass="s30.0">` +
		`<sd_id decayClass="4">0.75</sd_id><sd_id decayClass="2">0.25</sd_id></sd_idVals></sd_snagDecompInitialClasses>`
	add := func(name string, value int) {
		values += fmt.Sprintf("<sd_snagDecomp%s>%d</sd_snagDecomp%[1]s>", name, value)
	}
	for name := range strings.FieldsSeq("TreefallAlpha TreefallDelta TreefallTheta TreefallIota TreefallLambda SnagfallAlpha " +
		"SnagfallGamma2 SnagfallGamma3 SnagfallGamma4 SnagfallGamma5 SnagfallZeta SnagfallEta SnagfallKappa") {
		add(name, 0)
	}
	for class, from := range []string{"Live", "1", "2", "3", "4", "5"} {
		for to := max(class, 1); to <= 5; to++ {
			add(fmt.Sprint(from, "To", to, "Prob"), to/5)
		}
	}
	edits := withBehavior("SnagDecayClassDynamics", "<SnagDecayClassDynamics9>"+values+"</SnagDecayClassDynamics9>")
	p, _ := read(t, small(t, edits...)) // the behavior stands out of order, which is not the subject here
	if p == nil {
		t.Fatal("the file was not read")
	}
	const row = "behavior.snag-decay.initial.1."
	holds(t, p, row+"species=Oak", row+"above=10", row+"up_to=30", row+"class1=0", row+"class2=0.25", row+"class4=0.75")
}
