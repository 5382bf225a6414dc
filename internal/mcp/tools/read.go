package tools

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/pattern"
	"offstage/internal/page/read"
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
	Name: "browser_find",
	Doc:  "Search the page's snapshot, and get the matches with their refs and paths.",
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

type readArgs struct {
	Format string `json:"format,omitzero" enum:"markdown,text,html" doc:"Default markdown"`
	Target string `json:"target,omitzero" help:"Read this element instead of the main content"`
	Page   int    `json:"page,omitzero" range:"1,100000" doc:"Of a text over maxChars"`
	textOutput
}

var readTool = dispatch.Spec[readArgs]{
	Name: "browser_read",
	Doc:  "Read the page's main content, an element's, all of a field or editor, or a PDF's text.",
	Run: func(ctx context.Context, call dispatch.Call, a readArgs) (reply.Result, error) {
		if err := a.check(call); err != nil {
			return nil, err
		}
		within, err := resolveOptional(ctx, call.Tab, a.Target)
		if err != nil {
			return nil, err
		}
		whole, err := read.Read(ctx, call.Tab, within, cmp.Or(a.Format, "markdown"))
		if err != nil {
			return nil, err
		}
		if a.FilePath == "" {
			return whole.Paged(max(a.Page, 1), a.limit())
		}
		reply.Note(ctx, "%s", whole.Remarks())
		return a.deliver(call, reply.Message(whole.Body))
	},
}
