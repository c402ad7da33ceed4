//go:build linux

package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"alma/engine/detmath"
)

// manyThreads is the number for which ALMaSS's speed-up is published.
const manyThreads = 40

func (r row) timesFaster() float64 { return r.original.user / r.one.wall }

// amdahl is the most that many threads could gain.
func amdahl(serial float64) float64 { return 1 / (serial + (1-serial)/manyThreads) }

// writeTable writes Markdown with its columns aligned.
func writeTable(w io.Writer, rows []row, parts []part) error {
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', 0)
	titles := []string{"Work", "Alma, s", "Original, s", "Times faster", "Two threads gain", "Serial, %", "40 threads, estimate", "Other figures"}
	line := func(cells ...string) {
		padded := make([]string, len(titles))
		copy(padded, cells)
		_, _ = fmt.Fprintln(table, "| "+strings.Join(padded, "\t| ")+"\t|") // Flush reports it
	}
	line(titles...)
	line(strings.Fields(strings.Repeat("--- ", len(titles)))...)
	for _, r := range rows {
		memory := fmt.Sprintf("%.0f MB", r.one.megabytes)
		if r.original.user > 0 {
			memory += fmt.Sprintf(" against %.0f", r.original.megabytes)
		}
		line(r.name, figure(r.one.wall), figure(r.original.user), figure(r.timesFaster()), figure(r.gain),
			figure(100*r.one.serial), figure(amdahl(r.one.serial)), memory)
	}
	if mean := meanOverSortie(rows); mean > 0 {
		line("geometric mean, where SORTIE-ND takes over 2 s", "", "", figure(mean))
	}
	for _, p := range parts {
		line(p.name, figure(p.round.Seconds()), "", "", "", "", "", p.figures)
	}
	return table.Flush()
}

func meanOverSortie(rows []row) float64 {
	var logs, count float64
	for _, r := range rows {
		if r.origin == sortie && r.original.user > 2 {
			logs, count = logs+math.Log(r.timesFaster()), count+1
		}
	}
	if count == 0 {
		return 0
	}
	return detmath.Exp(logs / count)
}

// figure has three digits, and is empty for what was not measured.
func figure(value float64) string {
	switch {
	case value == 0:
		return ""
	case value >= 1000:
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}
