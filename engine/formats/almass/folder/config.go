package folder

import (
	"strconv"

	"alma/engine/formats/almass"
	"alma/engine/param"
)

// config holds the last setting of each key, and knows which have been asked for.
type config struct {
	settings map[string]almass.Name
	asked    map[string]bool
}

func newConfig(settings []almass.Setting) config {
	c := config{map[string]almass.Name{}, map[string]bool{}}
	for _, s := range settings {
		c.settings[s.Key] = almass.Name{Place: s.Place, Text: s.Value}
	}
	return c
}

func (c config) lookUp(key string) (value almass.Name, given bool) {
	c.asked[key] = true
	value, given = c.settings[key]
	return value, given
}

// get returns a setting, or ALMaSS's default, which has no place.
func (c config) get(key, usual string) almass.Name {
	if value, given := c.lookUp(key); given {
		return value
	}
	return almass.Name{Text: usual}
}

func (im *importer) check(key string, at almass.Name, err error) bool {
	return err == nil || im.ok(at.Problemf("%s: %v", key, err))
}

// flag returns a switch that is off unless it is set.
func (im *importer) flag(key string) bool {
	value := im.config.get(key, "false")
	on, err := param.ParseFlag(value.Text)
	return im.check(key, value, err) && on
}

func (im *importer) whole(key string, usual int) (n int, at almass.Name) {
	value := im.config.get(key, strconv.Itoa(usual))
	whole, err := param.ParseWhole(value.Text)
	if !im.check(key, value, err) {
		return usual, value
	}
	return int(whole), value
}

// set gives a value of the project that of a setting, if there is one.
func (im *importer) set(projectKey, key string) { im.setScaled(projectKey, key, 1) }

func (im *importer) setScaled(projectKey, key string, scale float64) {
	value, given := im.config.lookUp(key)
	if !given {
		return
	}
	cells, err := im.project.Find(projectKey)
	if err != nil {
		panic(err)
	}
	if cells[0].Field.Type == param.Real {
		v, err := param.ParseReal(value.Text)
		if !im.check(key, value, err) {
			return
		}
		const digits = 15 // so that 350 in 10,000 is 0.035
		value.Text = strconv.FormatFloat(v*scale, 'g', digits, 64)
	}
	im.check(key, value, cells[0].Set(value.Text))
	im.project.Origin.Places[projectKey] = value.String() + ": " + key
}
