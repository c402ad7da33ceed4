package skylark

// Setting is the parameter that a key of an ALMaSS .cfg file stands for.
type Setting struct {
	// Key is the parameter's, within the behavior.
	Key string
	// Scale multiplies ALMaSS's value.
	Scale float64
}

// ALMaSSKeys holds the keys of ALMaSS's skylark that have a parameter here.
var ALMaSSKeys = map[string]Setting{
	"SK_STARTNOS": {"birds", 1},

	"SK_JUVRETURNMORT":     {"migration.first_winter_death", 0.01},
	"SK_ADULTRETURNMORT":   {"migration.winter_death", 0.01},
	"SK_RETURNPROBABILITY": {"migration.delay", 0.0001},

	"SK_MINFEMACCEPTSCORE": {"territory.needed", 1},
	"SK_MALESPLITSCALE":    {"territory.split_part", 1},

	"SK_HQTALLVEGTWO":         {"score.forest", 1},
	"SK_HQHEDGE":              {"score.hedge", 1},
	"SK_HQMETALROAD":          {"score.road", 1},
	"SK_HQHEDGESCRUB":         {"score.scrub", 1},
	"SK_HQWATER":              {"score.neutral", 1},
	"SK_HQTALLVEG":            {"score.very_tall", 1},
	"SK_HQTALL":               {"score.tall", 1},
	"SK_HQBAREEARTH":          {"score.bare", 1},
	"SK_PATCHYPREMIUM":        {"score.patchy", 1},
	"SK_TRAMLINEPREMIUM":      {"score.tramlines", 1},
	"SK_SKSCRAPESPREMIUMNEST": {"score.scrapes", 1},
	"SK_DENSITYCONST_A":       {"score.dense_step", 1},
	"SK_DENSITYCONST_B":       {"score.dense_squared", 1},
	"SK_DENSITYCONST_C":       {"score.dense_from", 1},
	"SK_HEIGHTCONST_A":        {"score.high_step", 1},
	"SK_HEIGHTCONST_B":        {"score.high_slope", 1},
	"SK_HEIGHTCONST_C":        {"score.high_from", 1},

	"SK_FIRSTBREEDINGDATE": {"breeding.first_day", 1},

	"SK_CLUTCH_MORT_PROB":  {"eggs.predation", 0.0001},
	"SK_MINDAYSTOHATCH":    {"eggs.fastest_days", 1},
	"SK_EGGTEMP":           {"eggs.temperature", 1},
	"SK_MD_THRESHOLD":      {"eggs.threshold", 1},
	"SK_COOLING_RATE_EGGS": {"eggs.cooling", 1},
	"SK_TRIPLENGTH":        {"eggs.trip", 1},

	"SK_EXTRACTION_RATE":        {"food.extraction", 1},
	"SK_HINDCONSTH_B":           {"food.height_slope", 1},
	"SK_HINDCONSTD_B":           {"food.density_slope", 1},
	"SK_TRAMLINE_FORAGING_PROP": {"food.openings", 1},
	"SK_RAINHINDPOW":            {"food.rain_power", 1},
	"SK_TEMPHINDPOW":            {"food.cold_power", 1},
	"SK_MAXFEEDRAIN":            {"food.heavy_rain", 1},
	"SK_FOOD_TRIPS_PER_DAY":     {"food.portions", 1},

	"SK_MEAN_HATCHING_WEIGHT": {"chicks.hatching_weight", 1},
	"SK_PEMAX":                {"chicks.growth_energy", 1},
	"SK_NEST_MORT_PROB":       {"chicks.predation", 0.0001},
	"SK_NEST_LEAVING_WEIGHT":  {"chicks.leaving_weight", 1},
	"SK_NESTLEAVECHANCE":      {"chicks.leaving_chance", 0.01},
	"SK_PREFLEDGE_MORT_PROB":  {"chicks.later_predation", 0.0001},

	"SK_STRIGLING_C":           {"farm_deaths.strigle_clutch", 0.01},
	"SK_STRIGLING_N":           {"farm_deaths.strigle_nestling", 0.01},
	"SK_INSECTICDEDIRECTMORTE": {"farm_deaths.spray_clutch", 0.001},
	"SK_INSECTICDEDIRECTMORTN": {"farm_deaths.spray_nestling", 0.001},
	"SK_INSECTICDEDIRECTMORTP": {"farm_deaths.spray_prefledgling", 0.001},
	"SK_INSECTICDEDIRECTMORTM": {"farm_deaths.spray_male", 0.001},
	"SK_INSECTICDEDIRECTMORTF": {"farm_deaths.spray_female", 0.001},
}
