package sched

import (
	"os"
	"strconv"
	"time"
)

func envd(n string, d int) time.Duration {
	if v, err := strconv.Atoi(os.Getenv(n)); err == nil {
		d = v
	}
	return time.Duration(d) * time.Microsecond
}
