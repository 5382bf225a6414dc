// Package doctor explains why an agent cannot reach the person's browser. It gathers facts, changing nothing, and
// a pure core turns them into a finding for each hop between the two.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/home"
	"offstage/internal/setup/chromium"
)

// Diagnose checks every hop. It takes at most probeLimit longer than reading a few files.
func Diagnose(ctx context.Context, dir home.Dir) Report {
	return checkHops(gather(ctx, chromium.Local(), dir))
}

// Report holds a finding for each hop, in the order in which to mend them.
type Report struct{ findings []finding }

type status string

const (
	passed    status = "ok"
	broken    status = "FAIL"
	unchecked status = "-"
)

type finding struct {
	hop    string
	status status
	// detail is a clause, and fix whole sentences.
	detail, fix string
}

// OK reports whether an agent can reach a browser now.
func (r Report) OK() bool { return r.firstBroken() < 0 }

// Problem gives the first broken hop's cause and fix, for a caller that has just failed to reach a browser.
func (r Report) Problem() string {
	if r.OK() {
		return "the browser has only just connected. Try again."
	}
	first := r.findings[r.firstBroken()]
	return first.detail + ". " + first.fix
}

func (r Report) firstBroken() int {
	return slices.IndexFunc(r.findings, func(f finding) bool { return f.status == broken })
}

// String gives each hop a line, and each broken one a second with its fix.
func (r Report) String() string {
	var text strings.Builder
	for _, f := range r.findings {
		fmt.Fprintf(&text, "%-4s  %-9s  %s\n", f.status, f.hop, f.detail)
		if f.status == broken {
			fmt.Fprintf(&text, "%17s%s\n", "", f.fix)
		}
	}
	return text.String()
}
