package picture

import (
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// outlining draws text as shapes, because vgpdf garbles letters outside ASCII.
type outlining struct{ vg.CanvasWriterTo }

func (c outlining) FillString(face font.Face, at vg.Point, text string) {
	const units = 1000
	var (
		buffer sfnt.Buffer
		path   vg.Path
	)
	scale := face.Font.Size / units / 64
	for _, r := range text {
		// A letter that the font lacks is glyph 0, which is drawn as a box.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(units), nil)
		for _, s := range segments {
			point := func(i int) vg.Point {
				return vg.Point{X: at.X + vg.Length(s.Args[i].X)*scale, Y: at.Y - vg.Length(s.Args[i].Y)*scale}
			}
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(point(0))
			case sfnt.SegmentOpLineTo:
				path.Line(point(0))
			case sfnt.SegmentOpQuadTo:
				// PDF has only cubic curves.
				from := path[len(path)-1].Pos
				toward := func(end vg.Point) vg.Point { return end.Add(point(0).Sub(end).Scale(2.0 / 3)) }
				path.CubeTo(toward(from), toward(point(1)), point(1))
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(point(0), point(1), point(2))
			}
		}
		advance, _ := face.Face.GlyphAdvance(&buffer, glyph, fixed.I(units), xfont.HintingNone)
		at.X += vg.Length(advance) * scale
	}
	c.Fill(path)
}
