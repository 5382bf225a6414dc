package a11y

import (
	"context"
	"slices"
	"strings"
	"time"

	"offstage/internal/audit/findings"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// ScanTime is ample for axe on a page of tens of thousands of elements.
const ScanTime = 90 * time.Second

// Scan runs axe-core in every frame of the tab's page.
func Scan(ctx context.Context, tab wire.Caller, options Options) (*findings.Report, error) {
	rules, err := options.Rules()
	if err != nil {
		return nil, err
	}
	// Listing the frames is what introduces each to its parent.
	if _, err := wire.ListFrames.On(ctx, tab, wire.None{}); err != nil {
		return nil, err
	}
	top, err := wire.AxeScan.In(ctx, tab, wire.MainFrame, wire.AxeScanning{Rules: rules, Scope: options.Scope()})
	if err != nil {
		return nil, err
	}
	s := scan{tab: tab, rules: rules, report: &findings.Report{}, nodes: map[int][]int{wire.MainFrame: {}}}
	results, err := wire.AxeFinish.In(ctx, tab, wire.MainFrame, s.below(ctx, top.Frames))
	if err != nil {
		return nil, err
	}
	if options.IncludeIncomplete != nil && !*options.IncludeIncomplete {
		results.Incomplete = slices.DeleteFunc(results.Incomplete, func(rule wire.AxeRule) bool { return !rule.Crashed })
	}
	checkAxe(s.report, results, s.refs(ctx, results))
	return s.report, s.report.Cite(ctx, tab)
}

type scan struct {
	tab    wire.Caller
	rules  []string
	report *findings.Report
	// nodes has the reported ones of each frame that was scanned.
	nodes map[int][]int
}

func (s scan) below(ctx context.Context, children []wire.ChildFrame) []wire.Raw {
	results := []wire.Raw{}
	for _, child := range children {
		partial, ok := askChild(ctx, s.tab, wire.AxeScan, child, wire.AxeScanning{
			Frame: child.Frame, Rules: s.rules, Context: child.Context,
		}, s.report)
		if !ok {
			results = append(results, wire.Raw("null"))
			continue
		}
		s.nodes[child.Frame] = []int{}
		results = append(append(results, partial.Result), s.below(ctx, partial.Frames)...)
	}
	return results
}

// refs turns the nodes into refs, by frame. Those of a frame that has gone since stay without one.
func (s scan) refs(ctx context.Context, results wire.AxeResults) map[[2]int]int {
	for _, rule := range slices.Concat(results.Violations, results.Incomplete) {
		for _, node := range rule.Nodes {
			s.nodes[node.Frame] = append(s.nodes[node.Frame], node.Node)
		}
	}
	refs := map[[2]int]int{}
	for frame, nodes := range s.nodes {
		limited, cancel := context.WithTimeout(ctx, frameTime)
		found, _ := wire.AxeRefs.In(limited, s.tab, frame, nodes)
		cancel()
		for i, ref := range found {
			refs[[2]int{frame, nodes[i]}] = ref
		}
	}
	return refs
}

func checkAxe(report *findings.Report, results wire.AxeResults, refs map[[2]int]int) {
	instances := func(rule wire.AxeRule) (list []findings.Instance) {
		for _, node := range rule.Nodes {
			list = append(list, findings.AtRef(node.Frame, refs[[2]int{node.Frame, node.Node}], reply.Plain(node.Message, 300)))
		}
		return list
	}
	for _, rule := range results.Violations {
		report.Add(ruleOf(rule), instances(rule)...)
	}
	for _, rule := range results.Incomplete {
		if rule.Crashed {
			report.Gap("The axe rule %s: it threw an error on this page.", rule.ID)
		} else {
			report.Doubt(ruleOf(rule), instances(rule)...)
		}
	}
	if results.Passed > 0 {
		report.Pass("%s", reply.Count(results.Passed, "axe rule"))
	}
}

// ruleOf keeps axe's impact, except at level AAA, which W3C advises against requiring of a whole site.
// https://www.w3.org/TR/WCAG22/#cc1
func ruleOf(axe wire.AxeRule) findings.Rule {
	help, _, _ := strings.Cut(axe.HelpURL, "?")
	rule := findings.Rule{ID: axe.ID, Severity: findings.Severity(axe.Impact), Title: axe.Help, Fix: axe.Description + ".", Help: help}
	if !slices.Contains(findings.Severities, rule.Severity) {
		rule.Severity = findings.Moderate
	}
	hasLevel := func(levels ...string) bool {
		return slices.ContainsFunc(axe.Tags, func(tag string) bool {
			return strings.HasPrefix(tag, "wcag2") && slices.Contains(levels, strings.TrimLeft(tag[len("wcag"):], "0123456789"))
		})
	}
	if hasLevel("aaa") && !hasLevel("a", "aa") {
		rule.Severity, rule.Title = findings.Minor, rule.Title+", at level AAA"
	}
	return rule
}
