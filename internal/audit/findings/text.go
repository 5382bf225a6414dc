package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/origin"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
)

const (
	defaultNodes = 10
	defaultRules = 20
	// listChars leaves room in a reply for what surrounds the list.
	listChars = reply.DefaultChars * 3 / 4
	maxLines  = 12
)

// View is how a Report is shown and judged.
type View struct {
	// Paging is set by a tool that takes page and limit.
	Paging *reply.Paging
	// MaxNodes is how many instances of a rule are listed.
	MaxNodes int
	// FailOn is the least severity that fails. If it is none, there is no verdict.
	FailOn Severity
}

// Result is a Report as a reply. Its structured form is the whole report, however little its text lists.
type Result struct {
	*Report
	Outcome reply.Verdict     `json:"verdict,omitzero"`
	Picture *screenshot.Photo `json:"picture,omitzero"`
	// Files are where the report was saved.
	Files []string `json:"files,omitzero"`

	view View
	page reply.Paged[entry]
}

// entry is a finding as it is listed.
type entry struct {
	Finding
	isUndecided bool
	maxNodes    int
	// origin is left off the addresses of pages.
	origin string
}

// Show finishes the report.
func (r *Report) Show(view View) (*Result, error) {
	r.Version, r.URL, r.Findings = Version, redact.URL(r.URL), append([]Finding{}, r.Findings...)
	r.sort()
	view.MaxNodes = cmp.Or(view.MaxNodes, defaultNodes)
	var entries []entry
	for i, finding := range slices.Concat(r.Findings, r.Undecided) {
		entries = append(entries, entry{finding, i >= len(r.Findings), view.MaxNodes, origin.OriginOf(r.URL)})
	}
	slices.Reverse(entries) // Paginate begins at the end.
	var paging reply.Paging
	if view.Paging != nil {
		paging = reply.Paging{Page: view.Paging.Page, Limit: cmp.Or(view.Paging.Limit, defaultRules)}
	}
	page, err := reply.Paginate(entries, paging, listChars)
	return &Result{Report: r, Outcome: r.verdictFor(view.FailOn), view: view, page: page}, err
}

func (r *Report) verdictFor(failOn Severity) reply.Verdict {
	switch {
	case failOn.rank() < 0:
		return ""
	case slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity.AtLeast(failOn) && len(f.fresh()) > 0 }):
		return reply.Fail
	case len(r.Gaps) > 0:
		return reply.Blocked
	}
	return reply.Pass
}

// Verdict follows --fail-on.
func (r *Result) Verdict() reply.Verdict { return r.Outcome }

// IsCut reports whether the text leaves out anything that the report has.
func (r *Result) IsCut() bool {
	return r.page.Pages > 1 || max(len(r.Gaps), len(r.Skipped)) > maxLines ||
		slices.ContainsFunc(r.page.Items, func(e entry) bool { return len(e.Instances) > e.maxNodes })
}

// Text leads with the count, and ends with what the count does not cover.
func (r *Result) Text() string {
	var lines []string
	for _, warning := range r.Warnings {
		lines = append(lines, "WARNING: "+warning)
	}
	lines = append(lines, reply.URL(r.URL)+": "+r.Summary(), r.Baseline.String(), r.verdictLine())
	for i, e := range r.page.Items {
		if e.isUndecided && (i == 0 || !r.page.Items[i-1].isUndecided) {
			lines = append(lines, "Undecided, for a person to judge:")
		}
		lines = append(lines, e.String())
	}
	if rest := r.page.Total - len(r.page.Items); r.view.Paging != nil {
		lines = append(lines, r.page.Footer(r.Tool))
	} else if rest > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more, in the saved report.", rest))
	}
	lines = append(lines, section("Not covered:", r.Gaps), section("Left out on purpose:", r.Skipped))
	if len(r.Passed) > 0 {
		lines = append(lines, "Passed: "+strings.Join(r.Passed, "; ")+".")
	}
	lines = append(lines, r.Notes...)
	if r.Picture != nil {
		lines = append(lines, "Picture: "+r.Picture.Text())
	}
	for _, path := range r.Files {
		lines = append(lines, "Saved "+path)
	}
	return reply.Lines(lines...)
}

// Summary counts the findings by severity, in a sentence.
func (r *Report) Summary() string {
	var counts []string
	for _, severity := range Severities {
		others := func(f Finding) bool { return f.Severity != severity }
		if n := len(slices.DeleteFunc(slices.Clone(r.Findings), others)); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, severity))
		}
	}
	text := "no findings"
	if len(counts) > 0 {
		text = fmt.Sprintf("%s (%s)", reply.Count(len(r.Findings), "finding"), strings.Join(counts, ", "))
	}
	if len(r.Undecided) > 0 {
		text += fmt.Sprintf(", %d undecided", len(r.Undecided))
	}
	if len(r.Gaps) > 0 {
		text += ", but not everything was covered"
	}
	return text + "."
}

func (r *Result) verdictLine() string {
	kind := "finding"
	if r.Baseline != nil {
		kind = "new finding"
	}
	return map[reply.Verdict]string{
		reply.Fail:    fmt.Sprintf("FAIL: a %s is %s or worse.", kind, r.view.FailOn),
		reply.Blocked: fmt.Sprintf("BLOCKED: no %s is %s or worse, but coverage is incomplete.", kind, r.view.FailOn),
		reply.Pass:    fmt.Sprintf("PASS: no %s is %s or worse.", kind, r.view.FailOn),
	}[r.Outcome]
}

func (e entry) String() string {
	lines := []string{fmt.Sprintf("[%s] %s (%s)%s", e.Severity, e.Title, e.ID, reply.Times(len(e.Instances)))}
	listed := e.listed()
	// What is true of every element is said once.
	isShared := len(listed) > 1 && !slices.ContainsFunc(e.Instances, func(i Instance) bool { return i.Element == nil || i.Detail != listed[0].Detail })
	if isShared && listed[0].Detail != "" {
		lines[0] += ", each: " + listed[0].Detail
	}
	for _, instance := range listed {
		if isShared {
			instance.Detail = ""
		}
		if line := instance.line(e.origin); line != "" {
			lines = append(lines, "  - "+line)
		}
	}
	if rest := len(e.Instances) - e.maxNodes; rest > 0 {
		lines = append(lines, fmt.Sprintf("  … and %d more", rest))
	}
	if advice := strings.TrimSpace(e.Fix + " " + e.Help); advice != "" {
		lines = append(lines, "  Fix: "+advice)
	}
	return reply.Lines(lines...)
}

func (e entry) listed() []Instance { return e.Instances[:min(len(e.Instances), e.maxNodes)] }

func (i Instance) String() string { return i.line("") }

func (i Instance) line(origin string) string {
	text := i.Detail
	if i.Element != nil {
		text = strings.TrimSuffix(i.Element.String()+": "+i.Detail, ": ")
	}
	if i.Mark > 0 {
		text = fmt.Sprintf("#%d %s", i.Mark, text)
	}
	if len(i.Pages) > 0 {
		text += " (on " + strings.ReplaceAll(Addresses(i.Pages), origin+"/", "/") + ")"
	}
	if i.Known {
		text += " [in the baseline]"
	}
	return strings.TrimSpace(text)
}

func section(title string, items []string) string {
	if len(items) > maxLines {
		items = append(slices.Clone(items[:maxLines]), fmt.Sprintf("… and %d more", len(items)-maxLines))
	}
	if len(items) == 0 {
		return ""
	}
	return title + "\n  - " + strings.Join(items, "\n  - ")
}
