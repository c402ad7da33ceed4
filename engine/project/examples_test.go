package project_test

import (
	"strings"
	"testing"

	"alma/assets"
	"alma/engine/enginetest"
	"alma/engine/project"
)

func TestEveryExampleHasOneDigest(t *testing.T) {
	for _, name := range assets.Examples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var lighter []string
			if strings.HasPrefix(name, "theoretical2") {
				lighter = []string{"behavior.theoretical2.values=30"}
			}
			enginetest.OneDigest(t, enginetest.Shorten(t, enginetest.Open(t, project.ExamplePrefix+name, lighter...), 6), 2, 3, 16)
		})
	}
}
