package forest

import (
	"math"
	"slices"

	"alma/engine/detmath"
	"alma/engine/param"
)

// CrownShape chooses a crown equation.
type CrownShape uint8

// The crown equations, in the order of SORTIE-ND's codes.
const (
	StandardCrown CrownShape = iota
	ChapmanRichardsCrown
	DensityDependentCrown
	NCICrown
)

// Choices implements param.Chooser.
func (CrownShape) Choices() []string {
	return []string{"standard", "Chapman-Richards", "density dependent", "NCI"}
}

// CrownRadius holds the equations for the radius of a crown, which is a cylinder.
type CrownRadius struct {
	Sapling  param.Each[CrownShape] `doc:"The equation for saplings" label:"Sapling curve" sortie:"tr_whatSaplingCrownRadDiam"`
	Adult    param.Each[CrownShape] `doc:"The equation for adults and snags" label:"Adult curve" sortie:"tr_whatAdultCrownRadDiam"`
	Scale    param.BySpecies        `doc:"Radius = scale × DBH^exponent" unit:"m" min:"0" default:"0.1" when:"sapling=standard|adult=standard" sortie:"tr_stdAsympCrownRad"`
	Exponent param.BySpecies        `doc:"Radius = scale × DBH^exponent" default:"1" when:"sapling=standard|adult=standard" sortie:"tr_stdCrownRadExp"`
	Max      param.BySpecies        `doc:"The standard radius stops here" unit:"m" min:"0" default:"10" when:"sapling=standard|adult=standard" sortie:"tr_stdMaxCrownRad?"`

	ChapmanRichards chapmanRichards `label:"Chapman-Richards, of DBH" when:"crown_radius.sapling=Chapman-Richards|crown_radius.adult=Chapman-Richards" sortie:"Rad"`
	Density         densityRadius   `label:"density dependent" when:"crown_radius.sapling=density dependent|crown_radius.adult=density dependent"`
	DepthEstimate   instrument      `label:"estimate of depth" when:"crown_radius.sapling=density dependent|crown_radius.adult=density dependent" sortie:"CH"`
	NCI             crowdedCrown    `when:"crown_radius.sapling=NCI|crown_radius.adult=NCI" sortie:"CR"`
}

// CrownDepth holds the equations for the distance from the top of a crown to its base.
type CrownDepth struct {
	Sapling  param.Each[CrownShape] `doc:"The equation for saplings" label:"Sapling curve" sortie:"tr_whatSaplingCrownHeightHeight"`
	Adult    param.Each[CrownShape] `doc:"The equation for adults and snags" label:"Adult curve" sortie:"tr_whatAdultCrownHeightHeight"`
	Scale    param.BySpecies        `doc:"Depth = scale × height^exponent" min:"0" default:"0.5" when:"sapling=standard|adult=standard" sortie:"tr_stdAsympCrownHt"`
	Exponent param.BySpecies        `doc:"Depth = scale × height^exponent" default:"1" when:"sapling=standard|adult=standard" sortie:"tr_stdCrownHtExp"`

	ChapmanRichards chapmanRichards `label:"Chapman-Richards, of height" when:"crown_depth.sapling=Chapman-Richards|crown_depth.adult=Chapman-Richards" sortie:"Ht"`
	Density         densityDepth    `label:"density dependent" when:"crown_depth.sapling=density dependent|crown_depth.adult=density dependent"`
	RadiusEstimate  instrument      `label:"estimate of radius" when:"crown_depth.sapling=density dependent|crown_depth.adult=density dependent" sortie:"CR"`
	NCI             crowdedCrown    `when:"crown_depth.sapling=NCI|crown_depth.adult=NCI" sortie:"CD"`
}

// alone is the radius by an equation that takes no account of other trees, and NaN by the others.
func (c *CrownRadius) alone(shape CrownShape, species int, dbh float64) float64 {
	if shape == StandardCrown {
		return min(c.Scale[species]*detmath.Pow(dbh, c.Exponent[species]), c.Max[species])
	}
	return c.ChapmanRichards.ifChosen(shape, species, dbh)
}

func (c *CrownDepth) alone(shape CrownShape, species int, height float64) float64 {
	if shape == StandardCrown {
		return c.Scale[species] * detmath.Pow(height, c.Exponent[species])
	}
	return c.ChapmanRichards.ifChosen(shape, species, height)
}

type chapmanRichards struct {
	Intercept param.BySpecies `doc:"i in i + a (1 − exp(−b × size))^c" unit:"m" sortie:"tr_chRichCrown{}Intercept"`
	Asymptote param.BySpecies `doc:"a in i + a (1 − exp(−b × size))^c" unit:"m" sortie:"tr_chRichCrown{}Asymp"`
	Rate      param.BySpecies `doc:"b in i + a (1 − exp(−b × size))^c" min:"0" sortie:"tr_chRichCrown{}Shape1b"`
	Shape     param.BySpecies `doc:"c in i + a (1 − exp(−b × size))^c" sortie:"tr_chRichCrown{}Shape2c"`
}

func (c *chapmanRichards) ifChosen(shape CrownShape, species int, size float64) float64 {
	if shape != ChapmanRichardsCrown {
		return math.NaN()
	}
	return c.Intercept[species] + c.Asymptote[species]*detmath.Pow(1-detmath.Exp(-c.Rate[species]*size), c.Shape[species])
}

// inStand is a tree with the plot's adults per hectare: their number, their basal area, and the
// basal area of those taller than the tree.
type inStand struct {
	species                            int
	dbh, height, stems, area, areaOver float64
}

// instrument is a linear estimate of one crown dimension, which the other's equation then uses.
type instrument struct {
	Constant      param.BySpecies `doc:"Constant of the linear estimate" unit:"m" sortie:"tr_nonSpatDensDepInst{}A"`
	DBH           param.BySpecies `doc:"Coefficient of DBH" sortie:"tr_nonSpatDensDepInst{}B"`
	Height        param.BySpecies `doc:"Coefficient of height" sortie:"tr_nonSpatDensDepInst{}C"`
	DBHSquared    param.BySpecies `doc:"Coefficient of DBH²" sortie:"tr_nonSpatDensDepInst{}D"`
	HeightSquared param.BySpecies `doc:"Coefficient of height²" sortie:"tr_nonSpatDensDepInst{}E"`
	InverseDBH    param.BySpecies `doc:"Coefficient of 1/DBH" sortie:"tr_nonSpatDensDepInst{}F"`
	Stems         param.BySpecies `doc:"Coefficient of adults per hectare" sortie:"tr_nonSpatDensDepInst{}G"`
	BasalArea     param.BySpecies `doc:"Coefficient of adult basal area per hectare" sortie:"tr_nonSpatDensDepInst{}H"`
	TallerArea    param.BySpecies `doc:"Coefficient of the basal area per hectare of taller adults" sortie:"tr_nonSpatDensDepInst{}I"`
	Slenderness   param.BySpecies `doc:"Coefficient of height/DBH" sortie:"tr_nonSpatDensDepInst{}J"`
}

func (c *instrument) at(t inStand) float64 {
	s := t.species
	return c.Constant[s] + (c.DBH[s]+c.DBHSquared[s]*t.dbh)*t.dbh + (c.Height[s]+c.HeightSquared[s]*t.height)*t.height +
		(c.InverseDBH[s]+c.Slenderness[s]*t.height)/t.dbh +
		c.Stems[s]*t.stems + c.BasalArea[s]*t.area + c.TallerArea[s]*t.areaOver
}

type densityRadius struct {
	Scale      param.BySpecies `doc:"Radius = scale × the product of six terms, each to its exponent" unit:"m" sortie:"tr_nonSpatExpDensDepCRD1"`
	DBH        param.BySpecies `doc:"Exponent of DBH" sortie:"tr_nonSpatExpDensDepCRA"`
	Height     param.BySpecies `doc:"Exponent of height" sortie:"tr_nonSpatExpDensDepCRB"`
	Depth      param.BySpecies `doc:"Exponent of the estimate of crown depth" sortie:"tr_nonSpatExpDensDepCRC"`
	Stems      param.BySpecies `doc:"Exponent of adults per hectare" sortie:"tr_nonSpatExpDensDepCRD"`
	BasalArea  param.BySpecies `doc:"Exponent of adult basal area per hectare" sortie:"tr_nonSpatExpDensDepCRE"`
	TallerArea param.BySpecies `doc:"Exponent of the basal area per hectare of taller adults" sortie:"tr_nonSpatExpDensDepCRF"`
}

func (c *CrownRadius) inStand(t inStand) float64 {
	const widest = 1000
	depth := c.DepthEstimate.at(t)
	if depth < 0 {
		depth = t.height / 2
	}
	d, s, pow := &c.Density, t.species, detmath.Pow
	return min(widest, d.Scale[s]*pow(t.dbh, d.DBH[s])*pow(t.height, d.Height[s])*pow(depth, d.Depth[s])*
		pow(t.stems, d.Stems[s])*pow(t.area, d.BasalArea[s])*pow(t.areaOver, d.TallerArea[s]))
}

type densityDepth struct {
	Constant   param.BySpecies `doc:"Depth = height / (1 + exp(constant + six linear terms))" sortie:"tr_nonSpatLogDensDepCHA"`
	DBH        param.BySpecies `doc:"Coefficient of DBH" sortie:"tr_nonSpatLogDensDepCHB"`
	Height     param.BySpecies `doc:"Coefficient of height" sortie:"tr_nonSpatLogDensDepCHC"`
	Radius     param.BySpecies `doc:"Coefficient of the estimate of crown radius" sortie:"tr_nonSpatLogDensDepCHD"`
	Stems      param.BySpecies `doc:"Coefficient of adults per hectare" sortie:"tr_nonSpatLogDensDepCHE"`
	BasalArea  param.BySpecies `doc:"Coefficient of adult basal area per hectare" sortie:"tr_nonSpatLogDensDepCHF"`
	TallerArea param.BySpecies `doc:"Coefficient of the basal area per hectare of taller adults" sortie:"tr_nonSpatLogDensDepCHG"`
}

func (c *CrownDepth) inStand(t inStand) float64 {
	d, s := &c.Density, t.species
	return t.height / (1 + detmath.Exp(d.Constant[s]+d.DBH[s]*t.dbh+d.Height[s]*t.height+
		d.Radius[s]*c.RadiusEstimate.at(t)+d.Stems[s]*t.stems+d.BasalArea[s]*t.area+d.TallerArea[s]*t.areaOver))
}

// crowdedCrown shrinks a crown by a neighbourhood competition index (NCI).
type crowdedCrown struct {
	Max          param.BySpecies `doc:"Size = max × (1 − exp(−size rate × DBH)) × exp(−crowding × NCI)" unit:"m" min:"0" sortie:"tr_nci{}MaxCrownRadius|tr_nci{}MaxCrownDepth"`
	SizeRate     param.BySpecies `doc:"How fast the crown nears its maximum" unit:"1/cm" sortie:"tr_nci{}SizeEffectD"`
	Crowding     param.BySpecies `doc:"How strongly neighbours shrink the crown" sortie:"tr_nci{}CrowdingN"`
	Alpha        param.BySpecies `doc:"NCI = exp(gamma × DBH) × sum of lambda × neighbour DBH^alpha / distance^beta" sortie:"tr_nci{}Alpha"`
	Beta         param.BySpecies `doc:"Exponent of the distance to a neighbour" sortie:"tr_nci{}Beta"`
	Gamma        param.BySpecies `doc:"How a tree's own DBH changes its NCI" unit:"1/cm" sortie:"tr_nci{}Gamma"`
	SearchRadius param.BySpecies `doc:"Neighbours count within this distance" unit:"m" min:"0" sortie:"tr_nci{}MaxCrowdingRadius"`
	MinDBH       param.BySpecies `doc:"Trees of this species count as neighbours from this DBH" label:"Smallest neighbour" unit:"cm" min:"0" for:"all" sortie:"tr_nci{}MinNeighborDBH"`
	Lambda       param.ByPair    `doc:"Effect of a neighbour of one species on a tree of another" sortie:"tr_nci{}*NeighborLambda"`
}

func (c *crowdedCrown) at(t *Trees, row int) float64 {
	s, dbh := t.SpeciesOf(row), t.DBH.At(row)
	index, around := 0.0, t.Around(row, c.SearchRadius[s])
	around.TallerThan = slices.Min(t.Stand.MaxSeedlingHeight) // SORTIE-ND finds saplings by height
	t.crowned.Search(around, func(other int, east, north float64) {
		kind, size, squared := t.SpeciesOf(other), t.DBH.At(other), east*east+north*north
		if t.Stage.V[other] != Snag && size >= c.MinDBH[kind] && squared > 0 {
			index += c.Lambda[s][kind] * detmath.Pow(size, c.Alpha[s]) / detmath.Pow(squared, c.Beta[s]/2)
		}
	})
	index *= detmath.Exp(c.Gamma[s] * dbh)
	return c.Max[s] * max(0, 1-detmath.Exp(-c.SizeRate[s]*dbh)) * min(1, detmath.Exp(-c.Crowding[s]*index))
}
