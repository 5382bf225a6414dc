// Package findings is what every audit reports in: rules that were broken, where, how to mend them, and what the
// audit did not cover. One Report gives the reply's text, the JSON file, the numbered picture and the verdict.
//
// An audit's core fills a Report. Any text that it passes in is shown as it is, so the page's words in it must have
// been through reply.Quote or reply.URL.
package findings

import (
	"cmp"
	"fmt"
	"slices"

	"offstage/internal/reply"
)

// Version is that of a Report's JSON.
const Version = 1

// Severity is how much a finding matters, in axe-core's words.
type Severity string

// The severities. The first two are problems, and the others warnings.
const (
	Critical Severity = "critical"
	Serious  Severity = "serious"
	Moderate Severity = "moderate"
	Minor    Severity = "minor"
)

// Severities are worst first.
var Severities = []Severity{Critical, Serious, Moderate, Minor}

// AtLeast reports whether s is as severe as the other. Nothing is as severe as a word that is no severity.
func (s Severity) AtLeast(other Severity) bool { return s.rank() <= other.rank() }

func (s Severity) rank() int { return slices.Index(Severities, s) }

// Rule is something that a page can get wrong.
type Rule struct {
	ID       string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Title says what is wrong, without a full stop. Fix is whole sentences.
	Title string `json:"title"`
	Fix   string `json:"fix,omitzero"`
	// Help is the address of more guidance.
	Help string `json:"help,omitzero"`
}

// Finding is a rule with every place that breaks it.
type Finding struct {
	Rule
	Instances []Instance `json:"instances"`
}

// Instance is one place that breaks a rule. One with neither an Element nor a Detail is the page as a whole.
type Instance struct {
	Element *Element `json:"element,omitzero"`
	Detail  string   `json:"detail,omitzero"`
	// Pages are those that have it, in an audit of several.
	Pages []string `json:"pages,omitzero"`
	// Known is set if the baseline has it too.
	Known bool `json:"known,omitzero"`
	// Mark is its number on the picture.
	Mark int `json:"mark,omitzero"`
}

// Report is all that an audit found. Its zero value is ready to fill.
type Report struct {
	Version int    `json:"version"`
	Tool    string `json:"tool"`
	URL     string `json:"url"`
	// Options are the arguments that narrowed the audit, so that a stored report can be told from a full one.
	Options any `json:"options,omitzero"`
	// Warnings come before all else, because they change what the rest means.
	Warnings []string  `json:"warnings,omitzero"`
	Findings []Finding `json:"findings"`
	// Undecided are for a person to judge. They fail nothing.
	Undecided []Finding `json:"undecided,omitzero"`
	// Gaps are what should have been checked and could not be. With any, the verdict is never a pass.
	Gaps []string `json:"notCovered,omitzero"`
	// Skipped is what was left out on purpose.
	Skipped []string `json:"skipped,omitzero"`
	Passed  []string `json:"passed,omitzero"`
	// Notes are measurements without a verdict, and the limits of the method.
	Notes []string `json:"notes,omitzero"`
	// Details is whatever else the audit keeps in its JSON.
	Details  any         `json:"details,omitzero"`
	Baseline *Comparison `json:"baseline,omitzero"`
	// Exhibits are pictures that the audit fetched. They follow the numbered one.
	Exhibits []reply.Image `json:"-"`
}

// Add records places that break a rule. With none it does nothing.
func (r *Report) Add(rule Rule, instances ...Instance) { r.Findings = add(r.Findings, rule, instances) }

// Doubt records places that may break a rule.
func (r *Report) Doubt(rule Rule, instances ...Instance) {
	r.Undecided = add(r.Undecided, rule, instances)
}

// Warn adds a sentence to the Warnings.
func (r *Report) Warn(format string, args ...any) { say(&r.Warnings, format, args) }

// Gap adds a sentence to the Gaps.
func (r *Report) Gap(format string, args ...any) { say(&r.Gaps, format, args) }

// Skip adds a sentence to what was Skipped.
func (r *Report) Skip(format string, args ...any) { say(&r.Skipped, format, args) }

// Cut says what a limit left out. That is a gap, unless the caller chose the limit.
func (r *Report) Cut(chosen bool, format string, args ...any) {
	if chosen {
		r.Skip(format, args...)
	} else {
		r.Gap(format, args...)
	}
}

// Pass adds a few words to what Passed.
func (r *Report) Pass(format string, args ...any) { say(&r.Passed, format, args) }

// Note adds a line to the Notes.
func (r *Report) Note(format string, args ...any) { say(&r.Notes, format, args) }

// Merge adds what another check of the same page found.
func (r *Report) Merge(other *Report) {
	for _, finding := range other.Findings {
		r.Add(finding.Rule, finding.Instances...)
	}
	for _, finding := range other.Undecided {
		r.Doubt(finding.Rule, finding.Instances...)
	}
	for ours, theirs := range map[*[]string][]string{
		&r.Warnings: other.Warnings, &r.Gaps: other.Gaps, &r.Skipped: other.Skipped, &r.Passed: other.Passed, &r.Notes: other.Notes,
	} {
		for _, line := range theirs {
			say(ours, "%s", []any{line})
		}
	}
	r.Details = cmp.Or(other.Details, r.Details)
}

// Of returns the places that break the rule with that ID.
func (r *Report) Of(id string) []Instance {
	if i := indexOf(r.Findings, id); i >= 0 {
		return r.Findings[i].Instances
	}
	return nil
}

// PassUnless adds to what Passed if none of the rules is broken or in doubt.
func (r *Report) PassUnless(what string, rules ...Rule) {
	if !slices.ContainsFunc(rules, func(rule Rule) bool { return indexOf(r.Findings, rule.ID) >= 0 || indexOf(r.Undecided, rule.ID) >= 0 }) {
		r.Pass("%s", what)
	}
}

// Rules returns the IDs of the rules that are broken, sorted.
func (r *Report) Rules() (ids []string) {
	for _, finding := range r.Findings {
		ids = append(ids, finding.ID)
	}
	slices.Sort(ids)
	return ids
}

func add(list []Finding, rule Rule, instances []Instance) []Finding {
	if len(instances) == 0 {
		return list
	}
	i := indexOf(list, rule.ID)
	if i < 0 {
		i, list = len(list), append(list, Finding{Rule: rule})
	}
	if rule.Severity.AtLeast(list[i].Severity) {
		list[i].Severity = rule.Severity
	}
	list[i].Instances = append(list[i].Instances, instances...)
	return list
}

func indexOf(list []Finding, id string) int {
	return slices.IndexFunc(list, func(f Finding) bool { return f.ID == id })
}

func say(lines *[]string, format string, args []any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(*lines, line) {
		*lines = append(*lines, line)
	}
}

// sort puts what is new before what is known, then the worst and the most widespread first.
func (r *Report) sort() {
	for _, list := range [][]Finding{r.Findings, r.Undecided} {
		for _, finding := range list {
			slices.SortStableFunc(finding.Instances, func(a, b Instance) int {
				return cmp.Or(falseFirst(a.Known, b.Known), len(b.Pages)-len(a.Pages))
			})
		}
		slices.SortStableFunc(list, func(a, b Finding) int {
			return cmp.Or(falseFirst(len(a.fresh()) == 0, len(b.fresh()) == 0), a.Severity.rank()-b.Severity.rank(),
				len(b.Instances)-len(a.Instances))
		})
	}
}

// fresh returns the instances that the baseline does not have.
func (f Finding) fresh() []Instance {
	return slices.DeleteFunc(slices.Clone(f.Instances), func(i Instance) bool { return i.Known })
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
