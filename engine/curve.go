package engine

// Curve is an equation of a part, which its form draws for each species.
type Curve struct {
	// X and Y label the axes, with their units.
	Title, X, Y string
	From, To    float64
	At          func(species int, x float64) float64
}

// Curved is a part whose values describe curves. They are asked for without Setup, and use only
// declared values, which may be missing.
type Curved interface{ Curves(p *Project) []Curve }
