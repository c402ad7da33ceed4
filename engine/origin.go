package engine

import (
	"maps"
	"strings"

	"alma/engine/param"
)

// Origin says where a project was read from. Clones share it, so it is replaced and never changed.
type Origin struct {
	File   string
	Inputs []Input
	// Places gives, by key, the place in a file for keys that the file does not itself use.
	Places map[string]string
	// Notes tell what an import moved or did not use.
	Notes []string
	// Imported is the text of a file of another program, for output formats that carry a copy.
	Imported []byte
}

// Input is a file that was read.
type Input struct {
	Name   string `toml:"name"`
	SHA256 string `toml:"sha256,omitempty"`
	// XXH128 stands in its place for a raster, whose SHA-256 can take longer than the run. Path is where that is.
	XXH128 string `toml:"xxh128,omitempty" json:",omitempty"`
	Path   string `toml:"-" json:"-"`
}

// With returns the origin with one more place.
func (o Origin) With(key, place string) Origin {
	places := map[string]string{}
	maps.Copy(places, o.Places)
	places[key] = place
	o.Places = places
	return o
}

// Locate fills in the file of each problem that has none.
func (o Origin) Locate(problems param.Problems) param.Problems {
	for i, p := range problems {
		if p.File == "" {
			problems[i].File = o.place(p.Key)
		}
	}
	return problems
}

func (o Origin) place(key string) string {
	for key != "" {
		if place, ok := o.Places[key]; ok {
			return place
		}
		key = key[:max(strings.LastIndex(key, "."), 0)]
	}
	return o.File
}
