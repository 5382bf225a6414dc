package tools

import (
	"cmp"
	"context"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/framework"
	"offstage/internal/page/snapshot"
	"offstage/internal/page/target"
	"offstage/internal/reply"
)

// textOutput is how the tools that return much text are told how much, or where to put it.
type textOutput struct {
	MaxChars int    `json:"maxChars,omitzero" range:"500,100000" doc:"Default 20000" help:"The most text in the reply. Default 20000"`
	FilePath string `json:"filePath,omitzero" doc:"Save it whole instead" help:"Save all of the text to this file instead"`
}

// limit is 0, for none, when the text goes to a file.
func (o textOutput) limit() int {
	if o.FilePath != "" {
		return 0
	}
	return cmp.Or(o.MaxChars, reply.DefaultChars)
}

// check refuses a bad path before any work is done.
func (o textOutput) check(call dispatch.Call) (err error) {
	if o.FilePath != "" {
		_, err = call.Files.Check(o.FilePath, files.PageText)
	}
	return err
}

// deliver returns the result, or saves it and says where.
func (o textOutput) deliver(call dispatch.Call, result reply.Result) (reply.Result, error) {
	if o.FilePath == "" {
		return result, nil
	}
	text := result.Text() + "\n"
	path, err := call.Files.Write(o.FilePath, files.PageText, []byte(text))
	return savedText{Path: path, Lines: strings.Count(text, "\n"), Bytes: len(text)}, err
}

type savedText struct {
	Path  string `json:"path"`
	Lines int    `json:"lines"`
	Bytes int    `json:"bytes"`
}

func (s savedText) Text() string {
	return "Saved " + reply.Count(s.Lines, "line") + " (" + reply.Count(s.Bytes, "byte") + ") to " + s.Path
}

type snapshotArgs struct {
	Mode       string `json:"mode,omitzero" enum:"full,interactive,diff,outline" doc:"interactive: controls only. diff: changes since you last looked. outline: headings and landmarks"`
	Target     string `json:"target,omitzero" doc:"Only this element's subtree"`
	Viewport   bool   `json:"viewport,omitzero" doc:"Only what is on screen"`
	Boxes      bool   `json:"boxes,omitzero" doc:"Add x,y,width,height"`
	Components bool   `json:"components,omitzero" doc:"The component tree instead, with props and lines"`
	textOutput
}

func (a snapshotArgs) Check() error {
	switch {
	case a.Mode == "diff" && !a.isWhole():
		return badArgs("mode diff compares the whole page. Leave out target, viewport and boxes.")
	case a.Components && (a.Mode != "" || a.Viewport || a.Boxes):
		return badArgs("components gives the framework's tree, not the page's. Leave out mode, viewport and boxes.")
	}
	return nil
}

func (a snapshotArgs) isWhole() bool { return a.Target == "" && !a.Viewport && !a.Boxes }

var snapshotTool = dispatch.Spec[snapshotArgs]{
	Name:              "browser_snapshot",
	Verb:              "snapshot [target]",
	Doc:               "Read the page, with its frames, as a tree of roles, names, states and refs. Cheaper than a screenshot.",
	BeginsWithRequest: dispatch.Always[snapshotArgs],
	Returns:           []reply.Result{snapshot.Rendering{}, snapshot.Changes{}, framework.Tree{}, savedText{}},
	Run:               takeSnapshot,
}

var snapshotSection = dispatch.Section{
	Name: "snapshot",
	Prepare: func(_ context.Context, call dispatch.Call) func(context.Context) (reply.Result, error) {
		return func(ctx context.Context) (reply.Result, error) {
			// Room is left for the action's own reply.
			return takeSnapshot(ctx, call, snapshotArgs{textOutput: textOutput{MaxChars: reply.DefaultChars - 2*snapshot.BriefChars}})
		}
	},
}

func takeSnapshot(ctx context.Context, call dispatch.Call, a snapshotArgs) (reply.Result, error) {
	if err := a.check(call); err != nil {
		return nil, err
	}
	if a.Mode == "diff" {
		changes, err := snapshot.Diff(ctx, call.Tab, a.limit())
		if err != nil {
			return nil, err
		}
		return a.deliver(call, changes)
	}
	within, err := resolveOptional(ctx, call.Tab, a.Target)
	if err != nil {
		return nil, err
	}
	if a.Components {
		tree, err := framework.Components(ctx, call.Tab, within, a.limit())
		if err != nil {
			return nil, err
		}
		return a.deliver(call, tree)
	}
	scope := snapshot.Scope{Within: within, Viewport: a.Viewport, Boxes: a.Boxes, WholeValues: within != nil}
	page, err := snapshot.Take(ctx, call.Tab, scope)
	if err != nil {
		return nil, err
	}
	if a.isWhole() {
		snapshot.Remember(call.Tab, page)
	}
	switch a.Mode {
	case "interactive":
		page = page.Interactive()
	case "outline":
		page = page.Outline()
	}
	return a.deliver(call, page.Render(a.limit()))
}

// resolveOptional returns nil for a target that was not given.
func resolveOptional(ctx context.Context, tab *browser.Tab, text string) (*target.Element, error) {
	if text == "" {
		return nil, nil
	}
	element, err := target.Resolve(ctx, tab, text)
	return &element, err
}
