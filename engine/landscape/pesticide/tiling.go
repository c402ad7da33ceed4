package pesticide

// The grid is kept in square tiles, and only those that hold anything exist.
const (
	tileSide  = 16
	tileCells = tileSide * tileSide
)

// tiling cuts a map into cells and tiles. All its lengths are in metres.
type tiling struct{ width, height, cell int }

func (g tiling) across(length int) int { return (length-1)/(g.cell*tileSide) + 1 }

// locate returns the tile of a square metre, and its cell in the tile.
func (g tiling) locate(x, y int) (tile int32, cell int) {
	column, row := x/g.cell, y/g.cell
	return int32(row/tileSide*g.across(g.width) + column/tileSide), row%tileSide*tileSide + column%tileSide
}

// locatePoint is locate for any point of the plot.
func (g tiling) locatePoint(x, y float64) (tile int32, cell int) {
	return g.locate(min(int(x), g.width-1), min(int(y), g.height-1))
}

// area returns the m² of a cell that lie on the map.
func (g tiling) area(tile int32, cell int) float64 {
	perRow := g.across(g.width)
	west := (int(tile)%perRow*tileSide + cell%tileSide) * g.cell
	south := (int(tile)/perRow*tileSide + cell/tileSide) * g.cell
	return float64(max(0, min(g.cell, g.width-west)) * max(0, min(g.cell, g.height-south)))
}
