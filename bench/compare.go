//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// machine holds the programs to time.
type machine struct {
	alma      string
	originals [origins]string
	scratch   string
}

// usage is what one process took. Times are in seconds.
type usage struct {
	wall, user, megabytes float64
	// serial is the share of the wall time that more threads would not shorten.
	serial float64
}

// row compares the runs of a workload. The original's is zero if it was not run.
type row struct {
	workload
	one, original usage
	// gain is that of two threads.
	gain float64
}

// compare runs the original once. Alma's runs alternate between one thread and two, because a
// machine's speed drifts, and the median of the pairs counts.
func (m machine) compare(w workload) (r row, err error) {
	const fewest, most, enough = 3, 21, 25 * time.Second
	r.workload = w
	dir, err := os.MkdirTemp(m.scratch, "")
	if err == nil && w.layOut != nil {
		err = w.layOut(dir)
	}
	if err != nil {
		return r, err
	}
	var runs [2][]usage
	for began := time.Now(); len(runs[0]) < fewest || len(runs[0]) < most && time.Since(began) < enough; {
		for i := range runs {
			u, err := m.runAlma(w, dir, i+1)
			if err != nil {
				return r, err
			}
			runs[i] = append(runs[i], u)
		}
	}
	gains := make([]float64, len(runs[0]))
	for i := range gains {
		gains[i] = runs[0][i].wall / runs[1][i].wall
	}
	slices.Sort(gains)
	r.one, r.gain = median(runs[0]), gains[len(gains)/2]
	if command := strings.Fields(m.originals[w.origin]); len(command) > 0 {
		if w.origin == sortie {
			command = append(command, w.arguments[0])
		}
		r.original, _, err = timed(dir, exec.Command(command[0], command[1:]...))
	}
	return r, err
}

var allTimes = regexp.MustCompile(`(?m)^all +(\S+) s .* (\S+) s serial$`)

func (m machine) runAlma(w workload, dir string, threads int) (usage, error) {
	out := filepath.Join(m.scratch, "results")
	if err := os.RemoveAll(out); err != nil {
		return usage{}, err
	}
	program, err := filepath.Abs(m.alma)
	if err != nil {
		return usage{}, err
	}
	cmd := exec.Command(program, append([]string{"run", "--times", "--out", out, "--threads", strconv.Itoa(threads)}, w.arguments...)...)
	// Otherwise the garbage collector would have a core of its own.
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(threads))
	u, told, err := timed(dir, cmd)
	if err != nil {
		return u, err
	}
	var all, serial float64
	if _, err := fmt.Sscan(allTimes.ReplaceAllString(allTimes.FindString(told), "$1 $2"), &all, &serial); err != nil {
		return u, fmt.Errorf("no times in %q: %w", told, err)
	}
	// Whatever happens outside the behaviors counts as serial.
	u.serial = 1 - (all-serial)/u.wall
	return u, nil
}

// timed runs a command in a folder, and returns its messages too.
func timed(dir string, cmd *exec.Cmd) (usage, string, error) {
	var messages strings.Builder
	cmd.Dir, cmd.Stderr = dir, &messages
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return usage{}, "", fmt.Errorf("%s: %w: %s", cmd, err, messages.String())
	}
	u := usage{wall: time.Since(began).Seconds(), user: cmd.ProcessState.UserTime().Seconds()}
	if resources, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		u.megabytes = float64(resources.Maxrss) / 1024
	}
	return u, messages.String(), nil
}

func median(runs []usage) usage {
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
	return runs[len(runs)/2]
}
