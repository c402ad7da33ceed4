package folder

import (
	"slices"
	"strconv"
	"strings"

	"alma/engine/formats/almass"
	"alma/engine/landscape/vegetation"
	"alma/engine/param"
)

func (im *importer) vegetation() *vegetation.Vegetation {
	c := im.project.AddBehavior(vegetation.Kind, vegetation.Kind.Name)
	plants := c.Params.(*vegetation.Vegetation)
	im.set(c.Path()+".insect_scale", "ELE_INSECTBIOMASSSCALER")
	im.set(c.Path()+".least_vigour", "VEG_FIELDGROWTHSCALERMIN")
	im.set(c.Path()+".most_vigour", "VEG_FIELDGROWTHSCALERMAX")
	path := im.find(im.config.get("MAP_CROPCURVES_FILE", "curves.pre"), "the growth curves (MAP_CROPCURVES_FILE)")
	if path == "" {
		return plants
	}
	curves, input, err := almass.ReadCurves(path)
	if !im.ok(err) {
		return plants
	}
	im.used(input)
	own := plants.Curves
	plants.Curves = nil
	for _, curve := range curves {
		im.addCurve(c.Path(), plants, curve)
	}
	var lacking []string
	for _, row := range own {
		if !slices.ContainsFunc(curves, func(c almass.Curve) bool { return c.ID == row.Curve }) {
			plants.Curves, lacking = append(plants.Curves, row), append(lacking, strconv.Itoa(row.Curve))
		}
	}
	if len(lacking) > 0 {
		im.note("Alma's own curves stand in for those that %s lacks: %s", input.Name, strings.Join(slices.Compact(lacking), ", "))
	}
	return plants
}

func (im *importer) addCurve(path string, plants *vegetation.Vegetation, curve almass.Curve) {
	first := len(plants.Curves)
	add := func(at almass.Place, phase int, from float64, g almass.Growth) {
		im.placed(param.RowKey(path+".curves", len(plants.Curves), ""), at)
		plants.Curves = append(plants.Curves, vegetation.CurveRow{
			Curve: curve.ID, Phase: vegetation.Phase(phase), From: from, LeafArea: g.LeafArea, GreenLeafArea: g.GreenLeafArea, Height: g.Height,
		})
	}
	for i, phase := range curve.Phases {
		if phase.Start != nil {
			add(curve.Place, i, vegetation.StartValues, *phase.Start)
		}
		for _, slope := range phase.Slopes {
			add(slope.Place, i, slope.From, slope.Growth)
		}
	}
	if len(plants.Curves) == first {
		// A curve without growth needs a row to exist.
		add(curve.Place, int(vegetation.Sown), 0, almass.Growth{})
	}
}
