package tools

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"offstage/internal/audit/fetch"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/pattern"
	"offstage/internal/page/snapshot"
	"offstage/internal/reply"
)

type findArgs struct {
	Text   string `json:"text,omitzero" doc:"Words in any case, or /regex/"`
	Role   string `json:"role,omitzero" help:"Only elements with this role, such as button"`
	Target string `json:"target,omitzero" doc:"Search only inside this"`
	Limit  int    `json:"limit,omitzero" range:"1,200" doc:"Default 20" help:"The most matches to list. Default 20"`
}

func (a findArgs) Check() error {
	if a.Text == "" && a.Role == "" {
		return badArgs("give text, role or both.")
	}
	_, err := a.pattern()
	return err
}

func (a findArgs) pattern() (*regexp.Regexp, error) {
	if a.Text == "" {
		return nil, nil
	}
	return pattern.Compile("text", a.Text)
}

var find = dispatch.Spec[findArgs]{
	Name:    "browser_find",
	Verb:    "find [text]",
	Doc:     "Search the page's snapshot, and get the matches with their refs and paths.",
	Returns: []reply.Result{snapshot.Found{}},
	// A PDF is fetched again.
	ExtraTimeout: func(findArgs, config.Settings) time.Duration { return fetch.Patience },
	Run: func(ctx context.Context, call dispatch.Call, a findArgs) (reply.Result, error) {
		within, err := resolveOptional(ctx, call.Tab, a.Target)
		if err != nil {
			return nil, err
		}
		page, err := snapshot.Take(ctx, call.Tab, snapshot.Scope{Within: within, AllRefs: true, WholeValues: true, WithPDFs: true})
		if err != nil {
			return nil, err
		}
		text, err := a.pattern()
		return page.Find(text, strings.ToLower(a.Role), cmp.Or(a.Limit, 20)), err
	},
}
