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

// lookPortable lists the crowns that rise above the minimum sun angle, and reports whether the
// viewpoint may graze any.
func (c *camera) lookPortable() (grazed bool) {
	c.seen = c.seen[:0]
	for i := range c.bundles {
		b := &c.bundles[i]
		for lane := range int32(lanes) {
			rise := b.top[lane] - c.at.z
			east, north := shortest(b.x[lane]-c.at.x, c.width), shortest(b.y[lane]-c.at.y, c.height)
			distance := sqrt(squared(east, north))
			if !(rise > 0 && distance-b.radius[lane] <= rise*c.dome.farthestRun) || b.row[lane] == c.at.row {
				continue
			}
			b.east[lane], b.north[lane], b.distance[lane] = east, north, distance
			b.clearance[lane] = squared(east, north) - float32(b.radius[lane]*b.radius[lane])
			b.perTop[lane], b.perBase[lane] = 1/rise, 1/max(b.base[lane]-c.at.z, 0)
			c.seen = append(c.seen, int32(i)*bundleBytes+lane*laneBytes)
			grazed = grazed || c.mayGraze(b, lane)
		}
	}
	return grazed
}

func (c *camera) mayGraze(b *bundle, lane int32) bool {
	return b.clearance[lane] > 0 && b.clearance[lane] <= squared(b.east[lane], b.north[lane])*c.dome.grazing
}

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

func (c *camera) shadePortable() {
	for _, offset := range c.seen {
		b, lane := c.lane(offset)
		for sector := range c.dome.sectors {
			along, _ := c.dome.along(b, lane, sector)
			c.shadeSector(b, lane, sector, along)
		}
	}
}

// shadeIfGrazing handles a viewpoint so close to a crown's edge that the line of every sector
// meets the crown, forwards or backwards. SORTIE-ND then shades the half of the sky that lies
// anticlockwise from the crown, and parameters have been fitted with that rule.
func (c *camera) shadeIfGrazing(offset int32) bool {
	b, lane := c.lane(offset)
	if !c.mayGraze(b, lane) {
		return false
	}
	d, home := c.dome, 0
	for sector := range d.sectors {
		along, isHome := d.along(b, lane, sector)
		if isHome {
			home = sector
		} else if along*along < b.clearance[lane] {
			return false
		}
	}
	for back := range d.sectors / 2 {
		sector := (home - back + d.sectors) % d.sectors
		along, _ := d.along(b, lane, sector)
		c.shadeSector(b, lane, sector, abs(along))
	}
	return true
}
