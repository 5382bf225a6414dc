package framework

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"offstage/internal/wire"
)

func TestJudgingVitesEvents(t *testing.T) {
	// A bar is where the previous call ended.
	for events, want := range map[string]string{
		"connected | coming:a applied":                    "true Vite updated a in place",
		"coming:a | applied":                              "true Vite updated a in place",
		"coming:a applied | coming:b applied":             "true Vite updated b in place",
		"| coming:a applied coming:b applied":             "true Vite updated a, b in place",
		"| coming:a applied coming:b":                     "false TIMEOUT: Vite applied no update within 1s. One was announced for b",
		"coming:a applied |":                              "false TIMEOUT: Vite applied no update within 1s. The last was for a",
		"| connected":                                     "false TIMEOUT",
		"| coming:a connected":                            "true Vite reloaded the page for a",
		"| coming:a broken:a failed:a":                    "true BUILD_ERROR: Vite cannot compile a",
		"| coming:a broken:a applied":                     "true BUILD_ERROR: Vite cannot compile a",
		"| coming:a failed:a":                             "true BUILD_ERROR: the page could not run",
		"| coming:a connected broken:b":                   "true BUILD_ERROR: Vite cannot compile b",
		"broken:a |":                                      "false BUILD_ERROR: Vite cannot compile a",
		"coming:b broken:b failed:b | coming:a applied":   "true Vite updated a in place",
		"| coming:a broken:a failed:a coming:a applied":   "true Vite updated a in place",
		"broken:a | connected":                            "true Vite reloaded the page for your edit",
		"broken:a | connected broken:a":                   "true BUILD_ERROR",
		"lost |":                                          "false TIMEOUT: Vite's server has gone",
		"lost | connected":                                "true Vite's server restarted",
		"lost connected | coming:a applied":               "true Vite updated a in place",
		"coming:a connected | coming:b applied connected": "true Vite updated b in place",
	} {
		var log wire.HotLog
		for i, word := range strings.Fields(events) {
			if kind, file, _ := strings.Cut(word, ":"); word == "|" {
				log.Since = float64(i + 1)
			} else {
				log.Events = append(log.Events, wire.HotEvent{Kind: wire.HotKind(kind), Files: strings.Fields(file), At: float64(i + 1)})
			}
		}
		update, done, err := readUpdate(log, "Vite", time.Second)
		got := fmt.Sprint(done, " ", update)
		if err != nil {
			got = fmt.Sprint(done, " ", err)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", events, got)
		}
	}
}
