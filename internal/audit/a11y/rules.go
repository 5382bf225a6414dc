// Package a11y finds barriers in a page: by axe-core's rules, by walking it with the keyboard, by what a screen
// reader would be told, and under other screens and preferences.
package a11y

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Caveat ends every report, however clean.
const Caveat = "Automated checks find only part of the barriers. " +
	"A person must still judge whether names and alternatives are right, and whether each task can be done by keyboard and screen reader."

var (
	defaultTags = []string{"wcag2a", "wcag2aa", "wcag2aaa", "wcag21a", "wcag21aa", "wcag21aaa", "wcag22a", "wcag22aa", "wcag22aaa", "section508"}
	// axe runs a rule with one of these tags only if that tag is asked for.
	optInTags = []string{"experimental", "deprecated"}
)

// Options choose axe's rules and the part of a page to audit. They are arguments of the tools.
type Options struct {
	Tags              []string `json:"tags,omitzero" doc:"axe's, such as best-practice. Default: WCAG 2.0-2.2, section508"`
	WithRules         []string `json:"withRules,omitzero" doc:"Only these axe rules"`
	DisableRules      []string `json:"disableRules,omitzero" help:"axe rules to leave out"`
	IncludeSelectors  []string `json:"includeSelectors,omitzero" help:"CSS selectors of the only parts to check"`
	ExcludeSelectors  []string `json:"excludeSelectors,omitzero" help:"CSS selectors of parts to leave out"`
	IncludeIncomplete *bool    `json:"includeIncomplete,omitzero" doc:"Default true: list what axe cannot decide"`
}

// Scope is the part of the page.
func (o Options) Scope() wire.AuditScope {
	return wire.AuditScope{Include: o.IncludeSelectors, Exclude: o.ExcludeSelectors}
}

type catalogue []struct {
	ID   string
	Tags []string
}

// bundled is written by the extension's build, from the axe-core that it bundles.
var bundled = sync.OnceValues(func() (rules catalogue, err error) {
	extension, err := offstage.Extension()
	if err != nil {
		return nil, err
	}
	data, err := fs.ReadFile(extension, "extension/dist/axe-rules.json")
	if err != nil {
		return nil, err
	}
	return rules, lenient.Unmarshal(data, &rules)
})

// Rules returns the IDs of the rules to run, or why the options would run other rules than they seem to.
func (o Options) Rules() ([]string, error) {
	rules, err := bundled()
	if err != nil {
		return nil, err
	}
	return rules.choose(o)
}

func (c catalogue) choose(o Options) (chosen []string, err error) {
	if err := c.check(o); err != nil {
		return nil, err
	}
	tags := o.Tags
	if tags == nil {
		tags = defaultTags
	}
	for _, rule := range c {
		isAsked := func(tag string) bool { return slices.Contains(tags, tag) }
		isWithheld := func(tag string) bool { return slices.Contains(optInTags, tag) && !isAsked(tag) }
		runs := slices.ContainsFunc(rule.Tags, isAsked) && !slices.ContainsFunc(rule.Tags, isWithheld)
		if o.WithRules != nil {
			runs = slices.Contains(o.WithRules, rule.ID)
		}
		if runs && !slices.Contains(o.DisableRules, rule.ID) {
			chosen = append(chosen, rule.ID)
		}
	}
	if chosen == nil {
		return nil, fault.New(fault.BadArgs, "tags, withRules and disableRules leave no rule to run. Leave out an empty list, or disable fewer.")
	}
	return chosen, nil
}

func (c catalogue) check(o Options) error {
	var ids, tags []string
	for _, rule := range c {
		ids, tags = append(ids, rule.ID), append(tags, rule.Tags...)
	}
	const ruleHint = "Its rules have names such as image-alt: https://dequeuniversity.com/rules/axe/"
	for _, list := range []struct {
		argument, hint string
		given, known   []string
	}{
		{"withRules", ruleHint, o.WithRules, ids},
		{"disableRules", ruleHint, o.DisableRules, ids},
		{
			"tags", "Its tags include " + strings.Join(defaultTags, ", ") + ", best-practice, experimental and cat.forms.", o.Tags,
			append(tags, defaultTags...),
		},
	} {
		for _, name := range list.given {
			if !slices.Contains(list.known, name) {
				return fault.New(fault.BadArgs, "%s names %s, which axe-core does not have. %s", list.argument, reply.Quote(name, 60), list.hint)
			}
		}
	}
	return nil
}
