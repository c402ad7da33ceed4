package folder

import (
	"alma/engine/formats/almass"
	"alma/engine/landscape"
	"alma/engine/landscape/cover"
	"alma/engine/landscape/vegetation"
	"alma/engine/param"
)

// dataFile finds a file that the project goes on reading.
func (im *importer) dataFile(key, usual, holds string) param.File {
	path := im.find(im.config.get(key, usual), holds+" ("+key+")")
	if path == "" {
		return ""
	}
	return param.File(absolute(path))
}

func (im *importer) weather() {
	w := im.project.Section(landscape.WeatherKind).Params.(*landscape.Weather)
	w.Source = landscape.ALMaSSWeather
	w.ALMaSS = almass.WeatherFile{
		File:     im.dataFile("MAP_WEATHER_FILE", "weather.pre", "the weather"),
		Extremes: im.flag("WEATHER_MINMAXTEMP"), SoilTemperature: im.flag("WEATHER_SOILTEMP"), Snow: im.flag("WEATHER_SNOWCOVER"),
		Humidity: im.flag("WEATHER_RELHUMIDITY"), Twilight: im.flag("WEATHER_SOILTEMPTWILIGHT"),
		Radiation: im.flag("WEATHER_RADIATION"), FlyingHours: im.flag("WEATHER_FLYINGHOURS"),
	}
	if f := w.ALMaSS; f.SoilTemperature || f.Humidity || f.Twilight || f.FlyingHours {
		im.note("the weather's soil temperatures, humidity and flying hours are not used")
	}
	im.set("weather.first_year", "WEATHER_STARTING_YEAR")
	im.set("weather.swing", "WEATHER_TEMP_VARIATION")
}

func (im *importer) land() {
	m := im.project.Section(landscape.MapKind).Params.(*landscape.Map)
	m.Source = landscape.FromALMaSS
	source := &m.ALMaSS
	source.Raster = im.dataFile("MAP_MAP_FILE", "map.lsb", "the raster")
	source.Polygons = im.dataFile("MAP_POLY_FILE", "polygonrefs.txt", "the polygons")
	code, at := im.whole("MAP_CHAMELEON_REPLACE_NUM", source.Chameleon.Code())
	var known bool
	if source.Chameleon, known = cover.HabitatOf(code); !known {
		im.ok(at.Problemf("MAP_CHAMELEON_REPLACE_NUM: %d is not one of ALMaSS's element types; correct it", code))
	}
	var rows []almass.PolygonRow
	if source.Polygons != "" {
		if polygons, err := almass.ReadPolygons(string(source.Polygons), source.Chameleon); im.ok(err) {
			im.project.Site.Latitude, rows = polygons.Latitude, polygons.Rows
		}
	}
	im.farming(im.vegetation(), rows)
	im.vegetationDump(source.Raster)
}

func (im *importer) vegetationDump(raster param.File) {
	on := im.flag("MAP_DUMP_VEG_ENABLE")
	x, atX := im.whole("MAP_DUMP_VEG_X", 100)
	y, atY := im.whole("MAP_DUMP_VEG_Y", 100)
	if !on || raster == "" {
		return
	}
	height, err := almass.MapHeight(string(raster))
	if !im.ok(err) {
		return
	}
	c := im.project.AddBehavior(vegetation.TableKind, vegetation.TableKind.Name)
	table := c.Params.(*vegetation.Table)
	table.X, table.Y = float64(x), float64(height-1-y)
	im.placed(c.Path()+".x", atX.Place)
	im.placed(c.Path()+".y", atY.Place)
	im.note("the vegetation of MAP_DUMP_VEG_ENABLE goes to vegetation.csv")
}
