//go:build linux

package main

import (
	"strings"
	"testing"

	"alma/engine/enginetest"
)

func TestTheTableHoldsRatiosTheirMeanAndGoBenchmarks(t *testing.T) {
	forest := func(name string, original float64) row {
		return row{workload{name: name, origin: sortie}, usage{wall: 0.5, megabytes: 20, serial: 0.025}, usage{user: original, megabytes: 30}, 2}
	}
	parts := partsIn("engine/animal", "goos: linux\nBenchmarkScheduler/guarded-2   \t      12\t  2500000 ns/op\t  24.5 ns/agent\t   0 B/op\nPASS\n")
	var text strings.Builder
	enginetest.Must(t, writeTable(&text, []row{forest("a", 5), forest("b", 20), forest("short", 1), forest("alone", 0)}, parts))
	table := strings.Join(strings.Fields(text.String()), " ")
	for _, line := range []string{
		"| a | 0.5 | 5 | 10 | 2 | 2.5 | 20.3 | 20 MB against 30 |",
		"| alone | 0.5 | | | 2 | 2.5 | 20.3 | 20 MB |",
		"over 2 s | | | 20 |",
		"| engine/animal: Scheduler/guarded | 0.0025 | | | | | | 24.5 ns/agent, 0 B/op |",
	} {
		if !strings.Contains(table, line) {
			t.Errorf("no %q in\n%s", line, text.String())
		}
	}
}
