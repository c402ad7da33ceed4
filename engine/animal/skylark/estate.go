package skylark

import (
	"slices"

	"alma/engine"
	"alma/engine/landscape"
	"alma/engine/random"
	"alma/engine/sched"
	"alma/engine/state"
)

// nobody stands for no row, and no territory in a chain of them.
const nobody = -1

// mostEggs is the largest clutch.
const mostEggs = 5

// square is a piece of land that one male holds, or several once it is split.
type square struct {
	block
	// own lists the square's polygons, and homeRange those that its birds feed in.
	own, homeRange []patch
	// sites counts the cells where a nest can be.
	sites int
}

// territory is a square or a part of one, with the rows of the family that lives there.
type territory struct {
	// next is another part of the same square.
	square, next         int32
	male, female, clutch int32
	chicks               int32
	brood                [mostEggs]int32
	// share is its part of the square's score. Its centre and width are in metres.
	share, x, y, width float32
	// fledged says that a chick of this brood left the nest, and reared that one of this pair's grew up.
	fledged, reared bool
}

func (t *territory) young() []int32 { return t.brood[:t.chicks] }

// estate holds a year's territories. Only blocks, territories and shunned are state; the rest follows from
// them and the land.
type estate struct {
	land    *landscape.Land
	torus   bool
	rules   *Territory
	threads int

	blocks []block
	// territories begins with one for each square, in their order.
	territories []territory
	// shunned holds how many cells this year's nests keep from each polygon.
	shunned []uint8

	ground  *ground
	terrain []terrain
	// squares is nil until it is made from the blocks.
	squares []square
	finder  finder
	// scores and insects are today's for each polygon, and qualities for each square.
	scores, insects, qualities []float64
}

// prepare works out, once, what the map alone decides.
func (e *estate) prepare(pool sched.Pool) (err error) {
	if e.terrain != nil {
		return nil
	}
	if e.ground, err = newGround(pool, e.land.Map); err != nil {
		return err
	}
	n, outlooks := len(e.land.Polygons), outlooks()
	e.terrain, e.scores, e.insects = make([]terrain, n), make([]float64, n), make([]float64, n)
	for i, p := range e.land.Polygons {
		e.terrain[i] = outlooks[p.Habitat].terrain
	}
	return nil
}

// layOut replaces last year's territories, which the birds have all left.
func (e *estate) layOut(t *engine.Tick, s *Scores) error {
	if err := e.prepare(t.Pool); err != nil {
		return err
	}
	for polygon, kind := range e.terrain {
		v, closure := swardOf(e.land, polygon), 1.0
		if e.scores[polygon] = s.potential(kind, v); e.land.Wooded(polygon) {
			closure = e.land.Closure(polygon)
			e.scores[polygon] = s.underTrees(s.potential(open, v), closure)
		}
		e.shunned[polygon] = e.rules.reach(e.land.Habitat(polygon), closure)
	}
	draws := t.Random.Named("layout").Stream(0)
	e.blocks, e.squares, e.territories = e.ground.pack(e.scores, e.rules.Needed, &draws), nil, e.territories[:0]
	for i, k := range e.blocks {
		x, y := k.centre()
		e.territories = append(e.territories, vacant(int32(i), nobody, 1, float32(x), float32(y), float32(k.side*cellSide)))
	}
	return nil
}

func vacant(square, next int32, share, x, y, width float32) territory {
	return territory{square: square, next: next, male: nobody, female: nobody, clutch: nobody, share: share, x: x, y: y, width: width}
}

// chart lists the polygons of each square and of its home range.
func (e *estate) chart(pool sched.Pool) error {
	if err := e.prepare(pool); err != nil {
		return err
	}
	e.ground.findClear(e.shunned)
	e.squares, e.qualities = make([]square, len(e.blocks)), make([]float64, len(e.blocks))
	e.finder = newFinder(float64(e.land.Width), float64(e.land.Map.Height), e.torus, e.blocks)
	tallies := make([]tally, e.threads)
	return pool.Each(len(e.blocks), 128, func(p sched.Piece) error {
		sums := tallies[p.Worker]
		if sums.places == nil {
			sums.places = make([]int32, len(e.terrain))
		}
		for i := p.Low; i < p.High; i++ {
			s := &e.squares[i]
			s.block = e.blocks[i]
			west, south, side := int(s.west), int(s.south), int(s.side)
			sums.add(e.ground, e.torus, west, south, side)
			s.own = sums.take()
			sums.add(e.ground, e.torus, west+side/2-widest/2, south+side/2-widest/2, widest)
			s.homeRange = sums.take()
			e.eachSite(s, func(int, int) { s.sites++ })
		}
		tallies[p.Worker] = sums
		return nil
	})
}

func (e *estate) eachSite(s *square, visit func(column, row int)) {
	for row := int(s.south); row < int(s.south+s.side); row++ {
		for i, isClear := range e.ground.clear[row*e.ground.columns+int(s.west):][:s.side] {
			if isClear {
				visit(int(s.west)+i, row)
			}
		}
	}
}

// nestSite picks one of a square's sites.
func (e *estate) nestSite(s *square, draws *random.Stream) (x, y float64) {
	skip := draws.Index(s.sites)
	e.eachSite(s, func(column, row int) {
		if skip == 0 {
			x, y = float64(column*cellSide), float64(row*cellSide)
		}
		skip--
	})
	return x, y
}

// survey scores each polygon and each square as they are today.
func (e *estate) survey(pool sched.Pool, s *Scores, f *Food) error {
	if e.squares == nil {
		if err := e.chart(pool); err != nil {
			return err
		}
	}
	fixed := s.fixed()
	err := pool.Each(len(e.terrain), 256, func(p sched.Piece) error {
		for polygon := p.Low; polygon < p.High; polygon++ {
			v, score := swardOf(e.land, polygon), fixed[e.terrain[polygon]]
			insects := e.land.Insects.V[polygon] * f.access(s, v)
			if e.land.Wooded(polygon) {
				closure := e.land.Closure(polygon)
				score, insects = s.underTrees(s.growing(v), closure), insects*(1-closure)
			} else if e.terrain[polygon] == open {
				score = s.growing(v)
			}
			e.scores[polygon], e.insects[polygon] = min(score, bestScore), insects
		}
		return nil
	})
	if err != nil {
		return err
	}
	return pool.Each(len(e.squares), 256, func(p sched.Piece) error {
		for i := p.Low; i < p.High; i++ {
			sum := 0.0
			for _, part := range e.squares[i].own {
				sum += float64(part.area) * e.scores[part.polygon]
			}
			e.qualities[i] = sum
		}
		return nil
	})
}

// quality is what a territory scores today.
func (e *estate) quality(t *territory) float64 { return e.qualities[t.square] * float64(t.share) }

// nestQuality is the same, or 0 if no nest can be built there.
func (e *estate) nestQuality(t *territory) float64 {
	if e.squares[t.square].sites == 0 {
		return 0
	}
	return e.quality(t)
}

// advertise sums up the territories for the day's searches.
func (e *estate) advertise() {
	clear(e.finder.cells)
	for i := range e.territories {
		t := &e.territories[i]
		cell := &e.finder.cells[e.finder.cellOf[t.square]]
		if cell.territories++; t.female == nobody {
			cell.best = max(cell.best, e.quality(t))
		}
	}
}

// split makes two of a territory, in opposite corners of it. The new one is vacant.
func (e *estate) split(place int32) {
	t := &e.territories[place]
	width := t.width / 1.41
	shift := (t.width - width) / 2
	t.share, t.width = t.share*float32(e.rules.SplitPart), width
	part := vacant(t.square, t.next, t.share, t.x+shift, t.y+shift, width)
	t.x, t.y, t.next = t.x-shift, t.y-shift, int32(len(e.territories))
	e.territories = append(e.territories, part)
}

func (e *estate) renumber(moved []int32) {
	follow := func(row *int32) {
		if *row != nobody {
			*row = moved[*row]
		}
	}
	for i := range e.territories {
		t := &e.territories[i]
		follow(&t.male)
		follow(&t.female)
		follow(&t.clutch)
		for chick := range t.chicks {
			follow(&t.brood[chick])
		}
	}
}

// Walk implements state.Part.
func (e *estate) Walk(c *state.Codec) {
	blocks := c.Len(len(e.blocks))
	territories := c.Len(len(e.territories))
	if c.Restoring() {
		e.blocks, e.territories, e.squares = make([]block, blocks), slices.Grow(e.territories[:0], territories)[:territories], nil
	}
	state.Fixed(c, e.shunned)
	for i := range e.blocks {
		k := &e.blocks[i]
		walkEach(c, &k.west, &k.south, &k.side)
		c.Require(int(k.west+k.side)*cellSide <= e.land.Width && int(k.south+k.side)*cellSide <= e.land.Map.Height)
	}
	for i := range e.territories {
		t := &e.territories[i]
		walkEach(c, &t.square, &t.next, &t.male, &t.female, &t.clutch, &t.chicks)
		state.Fixed(c, t.brood[:])
		walkEach(c, &t.share, &t.x, &t.y, &t.width)
		walkEach(c, &t.fledged, &t.reared)
	}
}

func walkEach[T state.Plain](c *state.Codec, values ...*T) {
	for _, v := range values {
		state.Value(c, v)
	}
}
