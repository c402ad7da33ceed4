package folder

import (
	_ "embed" // for the special farms
	"fmt"
	"slices"
	"strings"

	"alma/engine/formats/almass"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/farm"
	"alma/engine/landscape/vegetation"
	"alma/engine/param"
)

// ALMaSS's farm types, from 0 up.
var (
	builtInTypes = []string{farm.ConventionalCattle, farm.ConventionalPig, farm.ConventionalPlant}
	organicTypes = []string{"OrganicCattle", "OrganicPig", "OrganicPlant"}
)

const firstSpecialType, lastTrialType, firstUserType, lastUserType = 6, 8, 15, 50

// arableTypes are the user's types that keep no stock although their short .rot files cannot say so.
var arableTypes = []int{23, 24, 25, 26, 27, 29, 30, 31}

var (
	//go:embed special.csv
	specialCSV   string
	specialTypes = param.Rows[farm.Rotation](specialCSV)
)

// farms fills in the farming.
type farms struct {
	*importer
	path    string
	farming *farm.Farming
	plants  *vegetation.Vegetation
	// rotations holds the name of each farm type's rotation.
	rotations map[int]string
	presets   []farm.Rotation
	standIns  []string
}

func (im *importer) farming(plants *vegetation.Vegetation, polygons []almass.PolygonRow) {
	c := im.project.AddBehavior(farm.Kind, farm.Kind.Name)
	f := &farms{importer: im, path: c.Path(), farming: c.Params.(*farm.Farming), plants: plants, rotations: map[int]string{}}
	f.settings()
	path := im.find(im.config.get("MAP_FARMREF_FILE", "farmrefs.txt"), "the farms (MAP_FARMREF_FILE)")
	if path == "" {
		return
	}
	listed, input, err := almass.ReadFarms(path)
	if !im.ok(err) {
		return
	}
	im.used(input)
	owners := map[int]bool{}
	for _, p := range polygons {
		owners[int(p.Farm)] = p.Farm != cover.NoFarm
	}
	f.presets, f.farming.Rotations = f.farming.Rotations, nil
	for _, entry := range listed {
		// A list may cover a whole country.
		if owners[entry.Number] {
			im.placed(param.RowKey(f.path+".farms", len(f.farming.Farms), ""), entry.Place)
			f.farming.Farms = append(f.farming.Farms, farm.Farm{Number: entry.Number, Rotation: f.rotationOf(entry)})
			delete(owners, entry.Number)
		}
	}
	if i := slices.IndexFunc(polygons, func(p almass.PolygonRow) bool { return owners[int(p.Farm)] }); i >= 0 {
		p := polygons[i]
		im.ok(p.Problemf("polygon %d belongs to farm %d, which %s lacks; add it there", p.Number, p.Farm, input.Name))
	}
	if len(f.farming.Rotations) == 0 {
		f.farming.Rotations = f.presets
	}
	if len(f.standIns) > 0 {
		im.note("crops that have stand-ins: %s", strings.Join(f.standIns, ", "))
	}
}

func (f *farms) settings() {
	for _, s := range [][2]string{
		{"rotate", "FARM_ENABLE_CROP_ROTATION"},
		{"use.herbicide", "CROPS_HERBICIDE_APPLIC_PROPORTION"},
		{"use.fungicide", "CROPS_FUNGICIDE_APPLIC_PROPORTION"},
		{"use.insecticide", "CROPS_INSECTICIDE_APPLIC_PROPORTION"},
		{"use.growth_regulator", "CROPS_GROWTHREGULATOR_APPLIC_PROPORTION"},
		{"use.strigling", "CROPS_STRIGLING_PROPORTION"},
	} {
		f.set(param.Join(f.path, s[0]), s[1])
	}
	f.setScaled(f.path+".chance", "FARM_EVENT_DO_IT_PROB", 0.01)
	if f.flag("CROP_WW_SK_SCRAPES") {
		f.farming.Scrapes = append(f.farming.Scrapes, "WinterWheat")
	}
	if f.flag("CROP_SB_SK_SCRAPES") {
		f.farming.Scrapes = append(f.farming.Scrapes, "SpringBarley")
	}
	const winterRape = 22
	if code, at := f.whole("FARM_FIXED_CROP_TYPE", winterRape); f.flag("FARM_FIXED_CROP_ENABLE") {
		var known bool
		if f.farming.OnlyCrop, known = f.plants.CropOfCode(code); !known {
			f.ok(at.Problemf("FARM_FIXED_CROP_TYPE: Alma has no crop with the number %d; use another, such as 4 for winter wheat", code))
		}
		f.placed(f.path+".only_crop", at.Place)
	}
}

// rotationOf returns the name of a farm's rotation, which the first farm of its type adds.
func (f *farms) rotationOf(entry almass.Farm) string {
	if name, added := f.rotations[entry.Type]; added {
		return name
	}
	var name string
	switch organic := entry.Type - len(builtInTypes); {
	case entry.Type >= 0 && organic < 0:
		name = builtInTypes[entry.Type]
		i := slices.IndexFunc(f.presets, func(r farm.Rotation) bool { return r.Name == name })
		f.farming.Rotations = append(f.farming.Rotations, f.presets[i])
	case organic >= 0 && organic < len(organicTypes):
		name = organicTypes[organic]
		f.readRotation(entry, name, name != "OrganicPlant")
	case entry.Type >= firstSpecialType && entry.Type < firstUserType:
		name = f.special(entry)
	case entry.Type >= firstUserType && entry.Type <= lastUserType:
		name = fmt.Sprintf("UserDefinedFarm%d", entry.Type-firstUserType+1)
		f.readRotation(entry, name, !slices.Contains(arableTypes, entry.Type))
	default:
		f.ok(entry.Problemf("farm %d has the type %d, which Alma does not have; use one from 0 to %d",
			entry.Number, entry.Type, lastUserType))
	}
	f.rotations[entry.Type] = name
	return name
}

// special adds the rotation of a type that ALMaSS made for one of its studies, and returns its name.
func (f *farms) special(entry almass.Farm) string {
	r := specialTypes()[entry.Type-firstSpecialType]
	if entry.Type <= lastTrialType {
		f.note("farm type %d, %s, grows ordinary crops and gets none of the trial's sprays; "+
			"to spray them, add the pesticide and give its crops a plan of their own", entry.Type, r.Name)
	}
	if len(r.Crops) == 0 {
		f.readRotation(entry, r.Name, r.Stock)
		return r.Name
	}
	var crops param.Names
	for _, crop := range r.Crops {
		crops = append(crops, f.crop(almass.Name{Place: entry.Place, Text: crop}, map[string]bool{}))
	}
	r.Crops = crops
	f.farming.Rotations = append(f.farming.Rotations, r)
	return r.Name
}

// readRotation takes stock for a file that does not say.
func (f *farms) readRotation(entry almass.Farm, name string, stock bool) {
	path := f.find(almass.Name{Place: entry.Place, Text: name + ".rot"}, fmt.Sprintf("the rotation of farm type %d", entry.Type))
	if path == "" {
		return
	}
	file, err := almass.ReadRotation(path)
	if !f.ok(err) {
		return
	}
	f.used(file.Input)
	r := farm.Rotation{Name: name, Stock: file.Stock || stock && !file.Long, Intensity: file.Intensity}
	unknown := map[string]bool{}
	for _, crop := range file.Crops {
		r.Crops = append(r.Crops, f.crop(crop, unknown))
	}
	for _, p := range file.Permanent {
		r.Permanent = append(r.Permanent, farm.Share{Crop: f.crop(p.Name, unknown), Percent: p.Percent})
	}
	f.project.Origin.Places[param.RowKey(f.path+".rotations", len(f.farming.Rotations), "")] = path
	f.farming.Rotations = append(f.farming.Rotations, r)
}

// crop returns the name that the vegetation has for a crop, and reports each unknown one once.
func (f *farms) crop(crop almass.Name, unknown map[string]bool) string {
	i, err := f.plants.FindCrop(crop.Text)
	if err != nil {
		if !unknown[crop.Text] {
			f.ok(crop.Problemf("%v", err))
		}
		unknown[crop.Text] = true
		return crop.Text
	}
	name := f.plants.Crops[i].Name
	if pair := crop.Text + " as " + name; !strings.EqualFold(name, crop.Text) && !slices.Contains(f.standIns, pair) {
		f.standIns = append(f.standIns, pair)
	}
	return name
}
