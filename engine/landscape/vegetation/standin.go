package vegetation

import (
	"regexp"
	"slices"
	"strings"

	"alma/engine/param"
)

// StandIn lets a crop that has no row of its own be grown as another.
type StandIn struct {
	Name string `doc:"The name in a rotation, without its country and without the O for organic"`
	Crop string `doc:"The crop that is grown in its place"`
}

// ALMaSS builds the names of its crops from a country, an O for organic, a crop and variants.
var (
	country = regexp.MustCompile(`^(DK|DE|NL|PL|UK|BE|FI|SE|FR|IR|IT|PT|Norwegian)_?`)
	organic = regexp.MustCompile(`^O[A-Z]`)
	variant = regexp.MustCompile(`_?(CC|Spring|Spr|Late|Short|Strigling|Single|Culm|Ext|Extensive|Last|Perm|North|South|` +
		`Malt|Fodder|Green|Whole|Seed|Hort|Silage|Undersown|Annual|Perennial|1year|\d)$`)
)

// FindCrop returns the place in Crops of the crop of that name, or of its stand-in.
func (b *Vegetation) FindCrop(name string) (int, error) {
	if i := b.row(name); i >= 0 {
		return i, nil
	}
	bare := country.ReplaceAllString(name, "")
	if i := b.standIn(bare); i >= 0 {
		return i, nil
	}
	if i := b.standIn(strings.TrimPrefix(bare, "O")); i >= 0 && organic.MatchString(bare) {
		if twin := b.row("O" + b.Crops[i].Name); twin >= 0 {
			return twin, nil
		}
		return i, nil
	}
	names := make([]string, len(b.Crops))
	for i, c := range b.Crops {
		names[i] = c.Name
	}
	return param.Match("crop", name, names)
}

func (b *Vegetation) row(name string) int {
	return slices.IndexFunc(b.Crops, func(c Crop) bool { return c.Name == name })
}

// standIn drops variants from the end of a name until it is a crop's or a stand-in's.
func (b *Vegetation) standIn(name string) int {
	for {
		if i := b.row(name); i >= 0 {
			return i
		}
		if i := slices.IndexFunc(b.StandIns, func(s StandIn) bool { return s.Name == name }); i >= 0 {
			return b.row(b.StandIns[i].Crop)
		}
		shorter := variant.ReplaceAllString(name, "")
		if shorter == name {
			return -1
		}
		name = shorter
	}
}
