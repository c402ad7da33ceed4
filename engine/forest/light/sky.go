// Package light works out how much of the sky's light reaches each tree.
package light

import (
	"math"

	"alma/engine"
	"alma/engine/detmath"
	"alma/engine/forest"
	"alma/engine/param"
)

// Family is the catalogue's family of light behaviors.
const Family engine.Family = "light"

const source = "Canham et al. 1994, Canadian Journal of Forest Research 24: 337-349; sun positions from Iqbal 1983"

// SkyKind is the section that all light behaviors share.
var SkyKind = &engine.Kind{
	Name: "sky", Title: "Sky and shade", New: engine.Make[Sky], Needs: forest.Needs, Source: source,
	Doc: "Where the growing season's light comes from, and how much of it each crown lets through.",
	Differences: []string{
		"Inside a polar circle, the days on which the sun does not set count. SORTIE-ND leaves them out. Only imported models do that, by skip_midnight_sun.",
	},
}

var needs = []*engine.Kind{SkyKind}

// Sky holds the parameters of sunlight and shade.
type Sky struct {
	BeamFraction    float64         `doc:"Share of the light that comes straight from the sun; the rest is diffuse" min:"0" max:"1" default:"0.5" sortie:"li_beamFractGlobalRad"`
	ClearSky        float64         `doc:"Share of the beam that passes one depth of atmosphere" label:"Clear-sky transmission" above:"0" max:"1" default:"0.65" sortie:"li_clearSkyTransCoeff"`
	SeasonStart     int             `doc:"First day of the growing season" unit:"day of year" min:"0" max:"366" default:"120" sortie:"li_julianDayGrowthStarts"`
	SeasonEnd       int             `doc:"The day after the last; before the start, it lies in the next year" unit:"day of year" min:"0" max:"366" default:"270" sortie:"li_julianDayGrowthEnds"`
	Transmission    param.BySpecies `doc:"Share of the light that a living crown lets through" label:"Crown transmission" min:"0" max:"1" default:"0.4" sortie:"li_lightExtinctionCoefficient"`
	SkipMidnightSun bool            `doc:"Leave out the days on which the sun does not set, as SORTIE-ND does by mistake. Use it only to repeat its results" default:"false"`
	Snags           SnagShade

	latitude float64
	canopy   canopy
}

// SnagShade says how snags thin with age. Only a run with snags needs it.
type SnagShade struct {
	YoungUntil  float64         `doc:"Snags up to this age are young" unit:"years" min:"0" optional:"true" sortie:"li_snagAgeClass1"`
	MiddleUntil float64         `doc:"Snags up to this age are middle-aged" unit:"years" min:"0" optional:"true" sortie:"li_snagAgeClass2"`
	Young       param.BySpecies `doc:"Share of the light that a young snag lets through" min:"0" max:"1" optional:"true" sortie:"li_snag1LightExtinctionCoefficient"`
	Middle      param.BySpecies `doc:"Share of the light that a middle-aged snag lets through" min:"0" max:"1" optional:"true" sortie:"li_snag2LightExtinctionCoefficient"`
	Old         param.BySpecies `doc:"Share of the light that an old snag lets through" min:"0" max:"1" optional:"true" sortie:"li_snag3LightExtinctionCoefficient"`
}

// Setup implements engine.Part.
func (k *Sky) Setup(s *engine.Setup) error {
	k.canopy.trees, k.latitude = forest.Attach(s), s.Project.Site.Latitude*math.Pi/180
	if !k.canopy.trees.HasSnags() {
		return nil
	}
	snags := param.Bind(&k.Snags, "snags", s.Project.Species)
	for _, f := range snags.Fields {
		for c := range snags.Cells(f) {
			if c.Text() == "" {
				s.Note(param.Problemf(c.Key(), "there is no value, and the run has snags; enter a number %s", f.Range()))
			}
		}
	}
	if k.Snags.MiddleUntil < k.Snags.YoungUntil {
		return param.Problemf("snags.middle_until", "it is below the age at which snags stop being young; raise it")
	}
	return nil
}

func (k *Sky) transmission(t *forest.Trees, row int) float64 {
	species := t.SpeciesOf(row)
	switch age := float64(t.SnagAge.V[row]); {
	case t.Stage.V[row] != forest.Snag:
		return k.Transmission[species]
	case age <= k.Snags.YoungUntil:
		return k.Snags.Young[species]
	case age <= k.Snags.MiddleUntil:
		return k.Snags.Middle[species]
	}
	return k.Snags.Old[species]
}

// sunMinute is the turn of the sun in a minute.
const sunMinute = 2 * math.Pi / (24 * 60)

// mornings follows the sun from its rise to noon on each day of the season, while the sine of its
// altitude is at least lowest. Afternoons are mirror images.
func (k *Sky) mornings(lowest, minutesApart float64, visit func(sinAltitude, cosAzimuth, beam float64)) {
	end := k.SeasonEnd
	if end < k.SeasonStart {
		end += 365
	}
	sinLatitude, cosLatitude := math.Sincos(k.latitude)
	logClear, mass, passed := detmath.Log(k.ClearSky), 0.0, 1.0
	for day := k.SeasonStart; day < end; day++ {
		declination, eccentricity := orbit(day)
		sinDeclination, cosDeclination := math.Sincos(declination)
		cosSunrise := -sinLatitude * sinDeclination / (cosLatitude * cosDeclination)
		if cosSunrise < -1 && k.SkipMidnightSun {
			continue
		}
		for hour := math.Acos(clampUnit(cosSunrise)); hour >= 0; hour -= minutesApart * sunMinute {
			up := clampUnit(sinDeclination*sinLatitude + cosDeclination*cosLatitude*math.Cos(hour))
			if up < lowest {
				continue
			}
			fromSouth := (up*sinLatitude - sinDeclination) / max(cosLatitude*math.Sqrt(1-up*up), 1e-300)
			if now := airMass(up); now != mass { // a low sun has the same one for hours
				mass, passed = now, detmath.Exp(now*logClear)
			}
			visit(up, -clampUnit(fromSouth), passed*eccentricity*up)
		}
	}
}

func clampUnit(v float64) float64 {
	if math.Abs(v) > 1 {
		return math.Copysign(1, v)
	}
	return v
}

// orbit returns the sun's declination and the correction for its distance, by Spencer's series.
func orbit(day int) (declination, eccentricity float64) {
	angle := 2 * math.Pi * float64(day-1) / 365
	sin1, cos1 := math.Sincos(angle)
	sin2, cos2 := math.Sincos(2 * angle)
	sin3, cos3 := math.Sincos(3 * angle)
	return 0.006918 - 0.399912*cos1 + 0.070257*sin1 - 0.006758*cos2 + 0.000907*sin2 - 0.002697*cos3 + 0.00148*sin3,
		1.000110 + 0.034221*cos1 + 0.001280*sin1 + 0.000719*cos2 + 0.000077*sin2
}

// airMass is the secant of the zenith angle, but for SORTIE-ND's constants under 5°, 15° and 25°.
func airMass(sinAltitude float64) float64 {
	const sin5, sin15, sin25 = 0.0871557427, 0.2588190451, 0.4226182617
	switch {
	case sinAltitude <= sin5:
		return 10.39
	case sinAltitude <= sin15:
		return 5.6
	case sinAltitude <= sin25:
		return 2.9
	}
	return 1 / sinAltitude
}
