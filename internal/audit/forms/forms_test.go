package forms

import (
	"slices"
	"strings"
	"testing"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/diag/logs"
	"offstage/internal/wire"
)

type field = wire.FormField

func TestValues(t *testing.T) {
	const left = "left alone"
	for _, c := range []struct {
		recipe Recipe
		field  field
		want   string
	}{
		{Recipe{Strategy: Valid}, field{Type: "text", Hints: "user_email"}, "ada@example.com"},
		{Recipe{Strategy: Valid}, field{Type: "url", Hints: "name"}, "https://example.com/"},
		{Recipe{Strategy: Valid}, field{Type: "text", Pattern: `[A-Z]{2}-\d`, Placeholder: "AB-1"}, "AB-1"},
		{Recipe{Strategy: Valid}, field{Type: "text", MinLength: 13}, "Sample textxx"},
		{Recipe{Strategy: Valid}, field{Type: "number", Min: "1", Max: "10", Step: "4"}, "9"},
		{Recipe{Strategy: Valid}, field{Type: "date", Max: "1990-01-01"}, "1990-01-01"},
		{Recipe{Strategy: Valid}, field{Type: "select", Options: []string{"", "a", "b"}}, "a"},
		{Recipe{Strategy: Valid}, field{Type: "text", Unfillable: "disabled"}, left},
		{Recipe{Strategy: Empty}, field{Type: "checkbox"}, "false"},
		{Recipe{Strategy: Empty}, field{Type: "radio"}, left},
		{Recipe{Strategy: Empty}, field{Type: "select", Options: []string{"a"}}, left},
		{Recipe{Strategy: MaxLength}, field{Type: "text", MaxLength: 3}, "xxx"},
		{Recipe{Strategy: MaxLength}, field{Type: "textarea"}, strings.Repeat("x", 10_000)},
		{Recipe{Strategy: Arabic}, field{Type: "email", MaxLength: 5}, "مرحبا"},
		{Recipe{Strategy: Arabic, WillSubmit: true}, field{Type: "email"}, "ada@example.com"},
		{Recipe{Strategy: NumbersOnly}, field{Type: "text", Hints: "name"}, "1234567890"},
		{Recipe{Strategy: SpacesOnly}, field{Type: "text"}, "   "},
		{Recipe{Strategy: Boundary}, field{Type: "text"}, "a"},
		{Recipe{Strategy: Boundary}, field{Type: "range", Max: "1", Step: "0.1"}, "1"},
		{Recipe{Strategy: Boundary}, field{Type: "number"}, "2147483647"},
		{Recipe{Strategy: Boundary}, field{Type: "select", Options: []string{"a", "b"}}, "b"},
		{Recipe{Strategy: XSS}, field{Type: "text", MaxLength: 6}, "Sample"},
	} {
		got, ok := c.recipe.Value([]field{c.field}, 0)
		if !ok {
			got = left
		}
		if got != c.want {
			t.Errorf("%s in %+v: got %.40q, want %.40q", c.recipe.Strategy, c.field, got, c.want)
		}
	}
	if got := cut("a😀", 2); got != "a" {
		t.Errorf("half of an emoji was kept: %q", got)
	}
}

// Each is the correct twin of a finding, or close to one.
func TestWhatIsNoFinding(t *testing.T) {
	form := wire.Form{Submit: 2, Fields: []field{{Element: wire.Element{Ref: 1}, Required: true}}}
	answered := func(status int) trial.Effects {
		return trial.Effects{Requests: []logs.Request{{Request: wire.Request{Type: "fetch", Status: status}, Outcome: logs.Answered}}}
	}
	for name, c := range map[string]struct {
		Attempt
		want []string
	}{
		"accepted empty":        {Attempt{Sending: answered(200), Reacted: true}, []string{"required-not-enforced"}},
		"the server refuses":    {Attempt{Sending: answered(422), Reacted: true}, nil},
		"the next page objects": {Attempt{Sending: answered(200), Reacted: true, After: wire.FormState{Complaints: []string{"Required"}}}, nil},
		"ignored":               {Attempt{}, []string{"silent-submit"}},
		"the browser stops it":  {Attempt{Stopped: true}, nil},
		"a field is flagged":    {Attempt{Flagged: []int{0}}, nil},
		"its button is off":     {Attempt{Unsent: "its button is disabled"}, nil},
		"it was wide before":    {Attempt{Stopped: true, Before: wire.FormState{Overflows: true}, After: wire.FormState{Overflows: true}}, nil},
	} {
		c.Recipe, c.Given = Recipe{Strategy: Empty, WillSubmit: true}, map[int]string{0: ""}
		var report findings.Report
		if AddFindings(&report, form, []Attempt{c.Attempt}); !slices.Equal(report.Rules(), c.want) {
			t.Errorf("%s: got %v, want %v", name, report.Rules(), c.want)
		}
	}
}

func TestAFormThatRefusesValidDataIsNotCovered(t *testing.T) {
	var report findings.Report
	if AddFindings(&report, wire.Form{}, []Attempt{{Recipe: Recipe{Strategy: Valid, WillSubmit: true}, Stopped: true}}); len(report.Gaps) != 1 {
		t.Errorf("the gaps are %q", report.Gaps)
	}
}
