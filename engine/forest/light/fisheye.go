package light

import (
	"math"
	"slices"

	"alma/engine/sched"
)

// Fisheye says how a simulated hemispherical photograph divides the sky.
type Fisheye struct {
	Sectors     int     `doc:"Divisions of the sky around the horizon" min:"2" max:"360" default:"18" sortie:"li_numAziGrids"`
	Bands       int     `doc:"Divisions from horizon to zenith, of equal area" min:"1" max:"180" default:"12" sortie:"li_numAltGrids"`
	MinSunAngle float64 `doc:"The sky is dark below this altitude; a low one makes runs slow" unit:"rad" min:"0" max:"1.57" default:"0.785" sortie:"li_minSunAngle"`
	North       float64 `doc:"Azimuth of true north on a rotated plot" label:"Azimuth of north" unit:"rad" min:"0" max:"6.2832" default:"0" sortie:"li_AziOfNorth?"`
}

// lanes is the number of values that the vector kernels handle at once.
const lanes = 8

type vector = [lanes]float32

// fan is eight sectors: the ray through the middle of each, and the rays of its two edges.
type fan struct {
	east, north         vector
	fromEast, fromNorth vector
	toEast, toNorth     vector
	// The fan spans a wedge: its middle ray, and the cosine and sine of half its angle.
	middleEast, middleNorth, cosHalf, sinHalf float32
}

// bandsAtOnce is how many bands the vector kernel keeps in registers.
const bandsAtOnce = 4

// huge stands for infinity where it may be multiplied by 0.
const huge = 1e15

// span sets the wedge between two bearings in degrees, with room for rounding.
func (n *fan) span(from, to float64) {
	n.middleEast, n.middleNorth = bearing((from + to) / 2)
	n.sinHalf, n.cosHalf = huge, 0 // wider than half the sky, it takes every crown
	if half := (to-from)/2 + 1; half < 90 {
		n.sinHalf, n.cosHalf = bearing(half)
	}
}

// dome is a fisheye made ready for use. It keeps only the bands that are not dark, and then empty ones
// up to a multiple of bandsAtOnce.
type dome struct {
	sectors, bands int
	fans           []fan
	// runs[k] is the horizontal distance per metre of rise at the lower edge of band k, in every
	// lane. From the zenith on it is 0.
	runs []vector
	// open is the light of the open sky by fan and band, in percent.
	open []vector
	// farthestRun is the distance per metre of rise at the minimum sun angle.
	farthestRun float32
	// grazing is the squared sine of a little over half a sector.
	grazing float32
}

// run returns the cotangent of an altitude, kept finite.
func run(sinAltitude float64) float32 {
	return float32(math.Sqrt(1-sinAltitude*sinAltitude) / max(sinAltitude, 1e-9))
}

func (f *Fisheye) dome(sky *Sky) *dome {
	dark := min(int(math.Sin(f.MinSunAngle)*float64(f.Bands)), f.Bands-1)
	halfSector := math.Sin(math.Pi / float64(f.Sectors))
	d := &dome{
		sectors: f.Sectors, bands: sched.Pieces(f.Bands-dark, bandsAtOnce) * bandsAtOnce, fans: make([]fan, (f.Sectors+lanes-1)/lanes),
		farthestRun: run(math.Sin(f.MinSunAngle)), grazing: float32(1.01 * halfSector * halfSector),
	}
	for band := dark; band <= dark+d.bands; band++ {
		d.runs = append(d.runs, vector(slices.Repeat([]float32{run(min(1, float64(band)/float64(f.Bands)))}, lanes)))
	}
	// SORTIE-ND truncates a crown's bearing to whole degrees before it finds its sector.
	edge := func(sector int) float64 { return math.Ceil(float64(sector*360) / float64(f.Sectors)) }
	for i := range d.fans {
		d.fans[i].span(float64(i*lanes*360)/float64(f.Sectors), edge(min((i+1)*lanes, f.Sectors)))
	}
	for sector := range f.Sectors {
		n, lane := &d.fans[sector/lanes], sector%lanes
		n.east[lane], n.north[lane] = bearing((float64(sector) + 0.5) * 360 / float64(f.Sectors))
		n.fromEast[lane], n.fromNorth[lane] = bearing(edge(sector))
		n.toEast[lane], n.toNorth[lane] = bearing(edge(sector + 1))
	}
	f.illuminate(d, sky, dark)
	return d
}

// bearing returns a unit vector that is exact at the compass points.
func bearing(degrees float64) (east, north float32) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return float32(math.Round(sin*1e12) / 1e12), float32(math.Round(cos*1e12) / 1e12)
}

func (f *Fisheye) illuminate(d *dome, sky *Sky, dark int) {
	beams, total := make([]float64, (f.Bands-dark)*f.Sectors), 0.0
	const minutesApart = 5
	sky.mornings(float64(dark)/float64(f.Bands), minutesApart, func(sinAltitude, cosAzimuth, beam float64) {
		band := max(0, min(int(sinAltitude*float64(f.Bands)), f.Bands-1)-dark)
		sector := int(math.Acos(cosAzimuth) * float64(f.Sectors) / (2 * math.Pi))
		beams[band*f.Sectors+sector] += beam
		beams[band*f.Sectors+f.Sectors-1-sector] += beam
		total += 2 * beam
	})
	direct := sky.BeamFraction
	if total == 0 {
		direct, total = 0, 1 // the sun never clears the dark bands
	}
	diffuse := (1 - direct) / float64(len(beams))
	turn := int(math.Round(f.North * float64(f.Sectors) / (2 * math.Pi)))
	d.open = make([]vector, len(d.fans)*d.bands)
	for band := range f.Bands - dark {
		for sector := range f.Sectors {
			share := diffuse + direct*beams[band*f.Sectors+(sector+turn)%f.Sectors]/total
			d.open[sector/lanes*d.bands+band][sector%lanes] = float32(100 * share)
		}
	}
}
