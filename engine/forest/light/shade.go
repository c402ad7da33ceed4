package light

import "math"

// These are the portable kernels. Those in shade_amd64.s do the same arithmetic in the same
// order; the conversions to float32 here keep a compiler from fusing any of it.

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func shortest(offset, side float32) float32 {
	switch half := side / 2; {
	case offset > half:
		return offset - side
	case offset < -half:
		return offset + side
	}
	return offset
}

// lookPortable fills the bundles, and lists the crowns in view that the viewpoint may graze.
func (c *camera) lookPortable() {
	c.listed = c.listed[:0]
	near := &c.near
	for i := range c.count {
		b, lane := &c.bundles[i/lanes], i%lanes
		rise, radius := near.top[i]-c.at.z, near.radius[i]
		east, north := shortest(near.x[i]-c.at.x, c.width), shortest(near.y[i]-c.at.y, c.height)
		apart := squared(east, north)
		distance, clearance := sqrt(apart), apart-float32(radius*radius)
		if !(rise > 0 && distance-radius <= rise*c.farthestRun) || near.row[i] == c.at.row {
			b.hide(int32(lane))
			continue
		}
		b.east[lane], b.north[lane], b.distance[lane], b.clearance[lane] = east, north, distance, clearance
		b.perTop[lane], b.perBase[lane] = 1/rise, 1/max(near.base[i]-c.at.z, 0)
		b.transmission[lane], b.tangent[lane] = near.transmission[i], 0
		if clearance > 0 && clearance <= apart*c.dome.grazing {
			c.listed = append(c.listed, int32(i/lanes)*bundleBytes+int32(lane)*laneBytes)
		}
	}
}

func (b *bundle) hide(lane int32) { b.tangent[lane] = float32(math.NaN()) }

// along returns how far along a sector's ray the crown's axis is nearest, and whether the axis
// stands in that sector. There the ray is aimed at the axis, so no crown slips between two rays.
func (d *dome) along(b *bundle, lane int32, sector int) (distance float32, home bool) {
	n, s := &d.fans[sector/lanes], sector%lanes
	east, north := b.east[lane], b.north[lane]
	if b.clearance[lane] > 0 && east*n.fromNorth[s] >= north*n.fromEast[s] && east*n.toNorth[s] < north*n.toEast[s] {
		return b.distance[lane], true
	}
	return float32(east*n.east[s]) + float32(north*n.north[s]), false
}

// shadeSector dims the bands between where a ray leaves the crown's base and where it meets its top.
func (c *camera) shadeSector(b *bundle, lane int32, sector int, along float32) {
	inside := float32(along*along) - b.clearance[lane]
	if inside < 0 {
		return
	}
	half, d := sqrt(inside), c.dome
	topRun, baseRun := (along-half)*b.perTop[lane], (along+half)*b.perBase[lane]
	bands := c.photo[sector/lanes*d.bands:][:d.bands]
	for k := 0; k < len(bands) && topRun <= d.runs[k][0]; k++ {
		if baseRun > d.runs[k+1][0] {
			bands[k][sector%lanes] *= b.transmission[lane]
		}
	}
}

// shadePortable puts the crowns in view before a sky, and adds up what light is left.
func (c *camera) shadePortable(sky []vector) {
	copy(c.photo, sky)
	for i := range c.bundles {
		b := &c.bundles[i]
		for lane := range int32(lanes) {
			for sector := 0; sector < c.dome.sectors && b.tangent[lane] >= 0; sector++ {
				along, _ := c.dome.along(b, lane, sector)
				c.shadeSector(b, lane, sector, along)
			}
		}
	}
	c.sums = vector{}
	for _, light := range c.photo {
		for lane, v := range light {
			c.sums[lane] += v
		}
	}
}

// shadeIfGrazing handles a viewpoint so close to a crown's edge that the line of every sector
// meets the crown, forwards or backwards. SORTIE-ND then shades the half of the sky that lies
// anticlockwise from the crown, and parameters have been fitted with that rule.
func (c *camera) shadeIfGrazing(b *bundle, lane int32) {
	d, home := c.dome, 0
	for sector := range d.sectors {
		along, isHome := d.along(b, lane, sector)
		if isHome {
			home = sector
		} else if along*along < b.clearance[lane] {
			return
		}
	}
	for back := range d.sectors / 2 {
		sector := (home - back + d.sectors) % d.sectors
		along, _ := d.along(b, lane, sector)
		c.shadeSector(b, lane, sector, abs(along))
	}
	b.hide(lane)
}
