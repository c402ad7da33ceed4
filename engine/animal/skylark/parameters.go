package skylark

// The defaults are those of ALMaSS's December 2023 source. Days of the year count from 0.

// Migration holds the parameters of the winter.
type Migration struct {
	FirstWinterDeath float64 `doc:"Chance that a bird does not come back from its first winter" min:"0" max:"1" default:"0.35"`
	WinterDeath      float64 `doc:"Chance that it does not come back from a later one" min:"0" max:"1" default:"0.35"`
	Lifespan         int     `doc:"A bird that would be older than this does not come back" unit:"years" min:"1" max:"100" default:"5"`
	Delay            float64 `doc:"Divides the daily chances of an early return" above:"0" default:"1"`
	LeavingDay       int     `doc:"Day of the year on which the birds leave; 273 is 1 October" min:"1" max:"330" default:"273"`
}

// Territory holds the parameters of holding ground.
type Territory struct {
	Needed    float64   `doc:"Score, summed over its square metres, that a female needs of a territory; a male needs up to 10 % more" label:"Score needed" min:"1" max:"1e9" default:"300000"`
	Visits    int       `doc:"Territories that a male without one looks at" unit:"1/day" min:"1" max:"1000" default:"10"`
	SplitPart float64   `doc:"Share of the score that each part of a split territory has" above:"0" max:"1" default:"0.5"`
	Clearance float64   `doc:"Least distance from a nest to what it avoids, to the nearest 10 m" unit:"m" min:"0" max:"1000" default:"80"`
	Avoids    Avoidance `doc:"Woods and buildings include hedges. All obstacles adds roads, tracks, water, orchards and parks, as ALMaSS did in November 2023" label:"Nest avoids"`
}

// Avoidance says what a nest keeps away from.
type Avoidance uint8

// The choices.
const (
	AllObstacles Avoidance = iota
	WoodsAndBuildings
)

// Choices implements param.Chooser.
func (Avoidance) Choices() []string { return []string{"all obstacles", "woods and buildings"} }

// Scores says what a square metre adds to a territory.
type Scores struct {
	Forest       float64 `doc:"Woods, orchards and buildings" min:"-1e6" max:"1e6" default:"-1000"`
	Hedge        float64 `doc:"Hedges and their banks" min:"-1e6" max:"1e6" default:"-250"`
	Road         float64 `doc:"Metalled roads" min:"-1e6" max:"1e6" default:"-10"`
	Scrub        float64 `doc:"Scrub" min:"-1e6" max:"1e6" default:"0"`
	Neutral      float64 `doc:"Water, tracks, parks and bare rock" min:"-1e6" max:"1e6" default:"0"`
	VeryTall     float64 `doc:"Vegetation of 200 cm or more, gardens and towns" min:"-1e6" max:"1e6" default:"-10"`
	Tall         float64 `doc:"Vegetation from 110 to 200 cm" min:"-1e6" max:"1e6" default:"-2"`
	Bare         float64 `doc:"Vegetation under 3 cm" min:"-1e6" max:"1e6" default:"3"`
	Patchy       float64 `doc:"Added for patchy vegetation" min:"-1e6" max:"1e6" default:"47"`
	Tramlines    float64 `doc:"Added for open tramlines" min:"-1e6" max:"1e6" default:"6"`
	Scrapes      float64 `doc:"Added for skylark scrapes, for each cm of a crop of 30 cm or more, up to 70" unit:"1/cm" min:"-1e6" max:"1e6" default:"0.24"`
	DenseFrom    float64 `doc:"Vegetation density from which the score falls and feeding is hindered" min:"0" max:"110" default:"10"`
	DenseStep    float64 `doc:"Added from that density on" min:"-1e6" max:"1e6" default:"0"`
	DenseSquared float64 `doc:"Multiplies the square of the density above it" min:"-1e6" max:"1e6" default:"-0.26"`
	HighFrom     float64 `doc:"Vegetation height from which the score falls and feeding is hindered" unit:"cm" min:"0" max:"110" default:"38"`
	HighStep     float64 `doc:"Added from that height on" min:"-1e6" max:"1e6" default:"1"`
	HighSlope    float64 `doc:"Multiplies the height above it" unit:"1/cm" min:"-1e6" max:"1e6" default:"-0.22"`
}

// Breeding holds the parameters of the season.
type Breeding struct {
	FirstDay int `doc:"Females begin to prepare after this day of the year; 90 is 1 April" min:"0" max:"364" default:"90"`
	LastDay  int `doc:"No attempt begins from this day of the year on; 195 is 15 July" min:"1" max:"364" default:"195"`
	Attempts int `doc:"Most clutches that a female lays in a year" min:"1" max:"20" default:"4"`
}

// Eggs holds the parameters of incubation.
type Eggs struct {
	Predation   float64 `doc:"Chance that a complete clutch is lost" unit:"1/day" min:"0" max:"1" default:"0.035"`
	FastestDays float64 `doc:"Time to hatching if the eggs were never left" label:"Fastest incubation" unit:"days" above:"0" max:"100" default:"10.2"`
	Temperature float64 `doc:"Of eggs under the female" unit:"°C" min:"0" max:"50" default:"36.1"`
	Threshold   float64 `doc:"Eggs develop above this" unit:"°C" min:"0" max:"50" default:"25.8"`
	Cooling     float64 `doc:"Cooling of eggs that are left, for each degree that they are above the air" unit:"1/hour" min:"0" max:"1000" default:"3"`
	Trip        float64 `doc:"Time for which the female leaves them to feed" unit:"minutes" min:"0" max:"1440" default:"10.5"`
}

// Food holds the parameters of foraging.
type Food struct {
	Extraction   float64 `doc:"Energy that a minute's search yields for each unit of insect biomass, ± 10 % between birds" unit:"kcal" min:"0" max:"1000" default:"0.0020948"`
	HeightSlope  float64 `doc:"Change in access to high vegetation with its height" unit:"1/cm" min:"-1000" max:"1000" default:"-0.025"`
	DensitySlope float64 `doc:"Change in access to dense vegetation with its density" min:"-1000" max:"1000" default:"-0.022"`
	Openings     float64 `doc:"Share of the lost access that tramlines or scrapes give back" min:"0" max:"1" default:"0.45"`
	RainPower    float64 `doc:"The higher it is, the more rain hinders feeding" min:"0" max:"100" default:"4"`
	ColdPower    float64 `doc:"The higher it is, the less cold hinders feeding" min:"0" max:"100" default:"3"`
	HeavyRain    float64 `doc:"Chicks are not fed on a wetter day, and three such days end a clutch" unit:"mm" min:"0" default:"10"`
	Portions     int     `doc:"Portions in which each parent brings food" unit:"1/day" min:"1" max:"1000" default:"30"`
}

// Chicks holds the parameters of nestlings and pre-fledglings.
type Chicks struct {
	HatchingWeight float64 `doc:"Mean weight of a new nestling" unit:"g" min:"0.1" max:"100" default:"3.23"`
	GrowthEnergy   float64 `doc:"Most energy that a nestling can turn into growth" unit:"kcal/day" min:"0" max:"1000" default:"4.54"`
	Predation      float64 `doc:"Chance, for each nestling, that the whole brood is lost" unit:"1/day" min:"0" max:"1" default:"0.0023"`
	LeavingWeight  float64 `doc:"A nestling of six days or more can leave the nest at this weight" unit:"g" min:"0" default:"20.5"`
	LeavingChance  float64 `doc:"Chance that it does on the first day that it can; it grows fourfold each day" min:"0" max:"1" default:"0.23"`
	LaterPredation float64 `doc:"Chance that a pre-fledgling dies" unit:"1/day" min:"0" max:"1" default:"0.005"`
}

// FarmDeaths holds the chances of death from the operations that do not always kill.
type FarmDeaths struct {
	StrigleClutch       float64 `doc:"Of a clutch, from weed harrowing" min:"0" max:"1" default:"0.72"`
	StrigleNestling     float64 `doc:"Of a nestling, from weed harrowing" min:"0" max:"1" default:"0.72"`
	StriglePrefledgling float64 `doc:"Of a pre-fledgling that cannot yet fly, from weed harrowing" min:"0" max:"1" default:"0.5"`
	Wheels              float64 `doc:"Of a clutch or nestling, from slurry spreading or swathing" min:"0" max:"1" default:"0.02"`
	Cattle              float64 `doc:"Of a clutch or nestling, from grazing" unit:"1/day" min:"0" max:"1" default:"0.02"`
	FewCattle           float64 `doc:"Of a clutch or nestling, from light grazing" unit:"1/day" min:"0" max:"1" default:"0.005"`
	Pigs                float64 `doc:"Of a clutch or nestling, from pigs" unit:"1/day" min:"0" max:"1" default:"0.2"`
	SprayClutch         float64 `doc:"Of a clutch, from being sprayed with insecticide" min:"0" max:"1" default:"0"`
	SprayNestling       float64 `doc:"Of a nestling, from the same" min:"0" max:"1" default:"0"`
	SprayPrefledgling   float64 `doc:"Of a pre-fledgling, from the same" min:"0" max:"1" default:"0"`
	SprayMale           float64 `doc:"Of a male, from the same" min:"0" max:"1" default:"0"`
	SprayFemale         float64 `doc:"Of a female, from the same" min:"0" max:"1" default:"0"`
}

// FirstYear says what the birds that a run starts with do in its first year.
type FirstYear uint8

// The choices.
const (
	Flock FirstYear = iota
	Breed
)

// Choices implements param.Chooser.
func (FirstYear) Choices() []string { return []string{"flock", "breed"} }
