package a11y

import (
	"slices"
	"strings"
	"testing"

	"offstage/internal/audit/findings"
	"offstage/internal/wire"
)

func TestChoosingRules(t *testing.T) {
	rules := catalogue{
		{"alt", []string{"wcag2a", "cat.text"}}, {"region", []string{"best-practice"}},
		{"guess", []string{"wcag2a", "experimental"}}, {"old", []string{"wcag2a", "deprecated"}}, {"plugin", []string{"section508"}},
	}
	for want, options := range map[string]Options{
		"alt plugin":                  {},
		"alt region":                  {Tags: []string{"cat.text", "best-practice"}},
		"guess":                       {Tags: []string{"experimental"}},
		"plugin":                      {DisableRules: []string{"alt"}},
		"old":                         {Tags: []string{"wcag2a"}, WithRules: []string{"old", "region"}, DisableRules: []string{"region"}},
		"leave no rule":               {WithRules: []string{"alt"}, DisableRules: []string{"alt"}},
		"no rule to run":              {Tags: []string{}},
		`disableRules names "regoin"`: {DisableRules: []string{"regoin"}},
		`tags names "wcag3"`:          {Tags: []string{"wcag3"}},
	} {
		chosen, err := rules.choose(options)
		if err == nil && strings.Join(chosen, " ") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, %v", options, chosen, err)
		}
	}
}

func TestAxeResults(t *testing.T) {
	report, node := &findings.Report{}, []wire.AxeNode{{}}
	checkAxe(report, wire.AxeResults{
		Violations: []wire.AxeRule{
			{ID: "enhanced", Impact: "serious", Tags: []string{"wcag2aaa", "wcag246"}, Nodes: node},
			{ID: "both", Impact: "serious", Tags: []string{"wcag21aa", "wcag2aaa"}, Nodes: node},
		},
		Incomplete: []wire.AxeRule{{ID: "threw", Crashed: true, Nodes: node}},
	}, nil)
	if report.Findings[0].Severity != findings.Minor || report.Findings[1].Severity != findings.Serious || len(report.Gaps) != 1 || report.Undecided != nil {
		t.Errorf("got %+v", report)
	}
}

func box(x, y, width, height float64) wire.Rect {
	return wire.Rect{X: x, Y: y, Width: width, Height: height}
}

// The cases are those of https://www.w3.org/WAI/WCAG22/Understanding/target-size-minimum.
func TestSpacing(t *testing.T) {
	for neighbour, want := range map[wire.Rect]bool{
		box(20, 0, 20, 20): true, box(24, 0, 20, 20): false, box(23, 0, 20, 20): true,
		box(21, 0, 80, 40): true, box(22, 0, 80, 40): false, box(17, 17, 20, 20): true, box(19, 19, 20, 20): false,
	} {
		if got := isCrowded(box(0, 0, 20, 20), []wire.Rect{neighbour}); got != want {
			t.Errorf("beside %v: got %v", neighbour, got)
		}
	}
}

func TestHowAWalkEnds(t *testing.T) {
	plain, inDialog := []stop{{Stop: wire.Stop{Ref: 1}}}, []stop{{Stop: wire.Stop{Ref: 1, InDialog: true}}}
	for name, c := range map[string]struct {
		tour
		limit             Limit
		trap, gap, passes bool
	}{
		"at the end":        {tour: tour{stops: plain}, passes: true},
		"in a trap":         {tour: tour{stops: plain, cycle: plain}, trap: true, gap: true},
		"in a dialog":       {tour: tour{stops: inDialog, cycle: inDialog}, gap: true},
		"in a modal":        {tour: tour{stops: inDialog}, gap: true},
		"nowhere":           {tour: tour{stops: plain, isLost: true}, gap: true},
		"at our limit":      {tour: tour{stops: plain, isCut: true}, gap: true},
		"at a chosen limit": {tour: tour{stops: plain, isCut: true}, limit: 1},
		"without a stop":    {},
	} {
		report := c.check(c.limit, false)
		if (report.Of(focusTrap.ID) != nil) != c.trap || (report.Gaps != nil) != c.gap || slices.Contains(report.Passed, "no keyboard trap") != c.passes {
			t.Errorf("%s: got %+v", name, report)
		}
	}
}

func TestNames(t *testing.T) {
	for announced, want := range map[wire.Announcement]string{
		{Role: "link", Name: "Click here!"}:                   vagueName.ID,
		{Role: "link", Name: "Learn more", Described: true}:   "",
		{Role: "button", Name: "More"}:                        "",
		{Role: "img", Name: "Photo"}:                          vagueName.ID,
		{Role: "img", Name: "DSC00123"}:                       fileName.ID,
		{Role: "img", Name: "How to open a .png"}:             "",
		{Role: "button", Name: "Suche", Label: "Los"}:         labelNotInName.ID,
		{Role: "button", Name: "Next page", Label: "NEXT →"}:  "",
		{Role: "button", Name: "Notifications", Label: "99+"}: "",
	} {
		report := &findings.Report{}
		checkAnnouncements(report, 0, wire.Announcements{Elements: []wire.Announcement{announced}})
		if got := strings.Join(report.Rules(), " "); got != want {
			t.Errorf("%+v: got %q", announced, got)
		}
	}
}

func TestReadingOrder(t *testing.T) {
	left, right, below := box(0, 0, 50, 20), box(60, 0, 50, 20), box(0, 30, 50, 20)
	for _, c := range []struct {
		run  wire.Run
		want string
	}{
		{wire.Run{Boxes: []wire.Rect{left, right}}, ""},
		{wire.Run{Boxes: []wire.Rect{right, left}}, "row"},
		{wire.Run{Boxes: []wire.Rect{left, right}, RTL: true}, "row"},
		{wire.Run{Boxes: []wire.Rect{below, left}}, "column"},
		{wire.Run{Boxes: []wire.Rect{left, below, right}}, ""},
		{wire.Run{Boxes: []wire.Rect{box(10, 0, 50, 20), left}}, ""},
	} {
		if got := disorder(c.run); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c.run, got)
		}
	}
}

func TestAMatrixHasNoDeltaWhereCoverageDiffers(t *testing.T) {
	scan := func(gap string, signatures ...string) *findings.Report {
		report := &findings.Report{}
		for _, signature := range signatures {
			report.Add(missingName, findings.Instance{Element: &findings.Element{Selector: signature, Key: signature}, Detail: "unnamed"})
		}
		if gap != "" {
			report.Gap("%s", gap)
		}
		return report
	}
	columns := []Column{
		{Variant: "dark", report: scan("", "a", "b")}, {Variant: "mobile", report: scan("A frame.", "b")},
		{Variant: "print", Error: "it crashed."},
	}
	report := checkMatrix(scan("", "a"), columns)
	if *columns[0].Delta != (findings.Comparison{New: 1, Known: 1}) || columns[1].Delta != nil || len(report.Gaps) != 2 {
		t.Errorf("got %+v, with %q", columns, report.Gaps)
	}
	if got := report.Of(missingName.ID); len(got) != 2 || got[1].Detail != "only at dark, mobile: unnamed" {
		t.Errorf("got %v", got)
	}
}
