package clicks

import (
	"testing"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/diag/logs"
	"offstage/internal/wire"
)

func TestFindings(t *testing.T) {
	request := func(kind string, status int) logs.Request {
		return logs.Request{Request: wire.Request{Type: kind, Status: status}, Outcome: logs.Answered}
	}
	asks := func(requests ...logs.Request) Click { return Click{Effects: trial.Effects{Requests: requests}} }
	jumps := func(name string) Click {
		return Click{Clickable: wire.Clickable{Element: wire.Element{Name: name}}, Changes: []wire.Change{{Channel: wire.Jumped}}}
	}
	for name, c := range map[string]struct {
		Click
		hasCanvas bool
		want      string
	}{
		"silence":                   {want: "dead-click"},
		"silence beside a canvas":   {hasCanvas: true, want: "undecided"},
		"a long timer":              {Click: Click{Later: true}, want: "undecided"},
		"a jump to the top":         {Click: jumps("Pricing"), want: "undecided"},
		"a jump that is meant":      {Click: jumps("Back to top"), want: "alive"},
		"a server's error":          {Click: asks(request("fetch", 500)), want: "broken-click"},
		"a server's refusal":        {Click: asks(request("fetch", 403)), want: "alive"},
		"a missing page":            {Click: asks(request("document", 404)), want: "broken-click"},
		"the next page's own error": {Click: asks(request("document", 200), request("fetch", 500)), want: "alive"},
		"a missing picture":         {Click: asks(request("image", 404)), want: "alive"},
		"covered":                   {Click: Click{Obstacle: "is covered"}, want: "not covered"},
	} {
		var report findings.Report
		AddFindings(&report, []Click{c.Click}, c.hasCanvas)
		counts := map[string]int{"undecided": len(report.Undecided), "alive": len(report.Passed), "not covered": len(report.Gaps)}
		if got := counts[c.want] + len(report.Of(c.want)); got != 1 || len(report.Findings)+len(report.Undecided)+len(report.Passed)+len(report.Gaps) != 1 {
			t.Errorf("%s: want only %s, got %+v", name, c.want, report)
		}
	}
}

func TestWhatThePageDoesByItselfIsSubtracted(t *testing.T) {
	tick := wire.Change{Channel: wire.ChangedDOM, Where: "#slide"}
	turned := wire.Change{Channel: wire.ChangedDOM, Where: "#slide", Direct: true}
	if left := subtract([]wire.Change{tick, turned, {Channel: wire.ChangedScroll, Where: "#slide"}}, []wire.Change{tick}); len(left) != 2 || left[0] != turned {
		t.Errorf("got %v", left)
	}
}
