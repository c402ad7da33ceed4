package dispersal

import "alma/engine"

// curve draws the kernel as a share of its greatest density.
func (k *Kernel) curve(title string) engine.Curve {
	return engine.Curve{Title: title, X: "Distance from the parent (m)", Y: "Relative density of seeds", To: 50, At: k.density}
}

// Curves implements engine.Curved.
func (b *Spatial) Curves(*engine.Project) []engine.Curve {
	return []engine.Curve{b.Kernel.curve("Seed shadow")}
}

// Curves implements engine.Curved.
func (b *Gap) Curves(*engine.Project) []engine.Curve {
	return []engine.Curve{b.Canopy.Kernel.curve("Seed shadow under canopy"), b.Gap.Kernel.curve("Seed shadow in gaps")}
}
