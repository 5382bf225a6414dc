package rig

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// Megabytes is a process's resident memory now.
func Megabytes(t testing.TB, pid int) float64 { return status(t, pid, "VmRSS:") / 1000 }

// PeakMegabytes is the highest that Megabytes has been.
func PeakMegabytes(t testing.TB, pid int) float64 { return status(t, pid, "VmHWM:") / 1000 }

func status(t testing.TB, pid int, field string) float64 {
	t.Helper()
	value, err := readStatus(pid, field)
	Must(t, err)
	return value
}

func readStatus(pid int, field string) (value float64, err error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err == nil {
		_, rest, _ := strings.Cut(string(text), field)
		_, err = fmt.Sscan(rest, &value)
	}
	return value, err
}

// Megabytes is the memory of all the browser's processes that no file backs, and so that they do not share.
func (p *Person) Megabytes(t testing.TB) (total float64) {
	var listed struct{ ProcessInfo []struct{ ID int } }
	p.CDP(t, "SystemInfo.getProcessInfo", nil, &listed)
	for _, process := range listed.ProcessInfo {
		kilobytes, _ := readStatus(process.ID, "RssAnon:") // One that has just ended has none.
		total += kilobytes / 1000
	}
	return total
}
