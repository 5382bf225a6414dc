package tools

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	"offstage/internal/audit/fetch"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files/sheet"
	"offstage/internal/lenient"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/read"
	"offstage/internal/reply"
)

const maxFetched = 10 << 20

type readArgs struct {
	Format string `json:"format,omitzero" enum:"markdown,text,html,table" doc:"Default markdown. table: all rows of a table, grid or cards"`
	Target string `json:"target,omitzero" help:"Read this element instead of the main content"`
	URL    string `json:"url,omitzero" doc:"Fetch this instead, signed in, without leaving the page"`
	Page   int    `json:"page,omitzero" range:"1,100000" doc:"Of a text over maxChars"`
	textOutput
}

func (readArgs) Help() map[string]string {
	return map[string]string{"filePath": "Save all of it to this file instead. A table is saved as CSV if the name ends in .csv, and otherwise as JSON"}
}

func (a readArgs) Check() error {
	if a.URL != "" && a.Target != "" {
		return badArgs("give either target or url.")
	}
	return nil
}

var readTool = dispatch.Spec[readArgs]{
	Name: "browser_read",
	Verb: "read [target]",
	Doc:  "Read the page's main content, an element's, all of a field or editor, or a PDF's text.",
	ExtraTimeout: func(a readArgs, _ config.Settings) time.Duration {
		if a.URL == "" && a.Format != "table" {
			return fetch.Patience // A PDF is fetched again.
		}
		return 2 * fetch.Patience
	},
	Returns: []reply.Result{read.Content{}, read.Table{}, savedText{}},
	Run: func(ctx context.Context, call dispatch.Call, a readArgs) (reply.Result, error) {
		if err := a.check(call); err != nil {
			return nil, err
		}
		if a.Format == "table" {
			return a.readTable(ctx, call)
		}
		whole, err := a.content(ctx, call, cmp.Or(a.Format, "markdown"))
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

func (a readArgs) content(ctx context.Context, call dispatch.Call, format string) (read.Content, error) {
	if a.URL != "" {
		fetched, err := fetchToRead(ctx, call, a.URL)
		if err != nil {
			return read.Content{}, err
		}
		return fetched.Read(ctx, call.Tab, format)
	}
	within, err := resolveOptional(ctx, call.Tab, a.Target)
	if err != nil {
		return read.Content{}, err
	}
	return read.Read(ctx, call.Tab, within, format)
}

func (a readArgs) table(ctx context.Context, call dispatch.Call) (read.Table, error) {
	if a.URL != "" {
		fetched, err := fetchToRead(ctx, call, a.URL)
		if err != nil {
			return read.Table{}, err
		}
		return fetched.Table(ctx, call.Tab)
	}
	within, err := resolveOptional(ctx, call.Tab, a.Target)
	if err != nil {
		return read.Table{}, err
	}
	return read.ReadTable(ctx, call.Tab, within)
}

func (a readArgs) readTable(ctx context.Context, call dispatch.Call) (reply.Result, error) {
	table, err := a.table(ctx, call)
	if err != nil {
		return nil, err
	}
	if a.FilePath == "" {
		return table.Paged(max(a.Page, 1), a.limit())
	}
	data := sheet.CSV(table.Columns, table.Rows)
	if !sheet.IsCSV(a.FilePath) {
		if data, err = lenient.Marshal(table.Rows, lenient.Indented); err != nil {
			return nil, err
		}
	}
	reply.Note(ctx, "%s", table.Remarks())
	return a.deliver(call, reply.Message(strings.TrimSuffix(string(data), "\n")))
}

// fetchToRead takes an address that may be relative to the tab's.
func fetchToRead(ctx context.Context, call dispatch.Call, address string) (read.Fetched, error) {
	page := call.Tab.Info().URL
	base, _ := url.Parse(page)
	whole, err := cmp.Or(base, new(url.URL)).Parse(address)
	if err != nil || whole.Scheme != "http" && whole.Scheme != "https" {
		return read.Fetched{}, badArgs("url is %s. Give an http or https address, or a path on the tab's site.", reply.Quote(address, 200))
	}
	client := fetch.New(ctx, call.Tab, page)
	defer client.Close()
	trail, err := client.Get(ctx, whole.String(), maxFetched)
	if err != nil {
		return read.Fetched{}, err
	}
	if !client.IsOwn(trail.Last()) && trail.Refused == "" {
		reply.Note(ctx, "%s is not on the tab's origin, so it was asked without the sign-in. For that, open its site first.", reply.URL(trail.Last()))
	}
	switch {
	case trail.Refused == fetch.Unapproved:
		return read.Fetched{}, fault.New(fault.ApprovalPending, "%s. Tell them, and repeat the call once they have answered.", trail)
	case trail.Refused != "":
		return read.Fetched{}, fault.New(fault.PolicyDenied, "%s.", trail)
	case !trail.IsOK():
		return read.Fetched{}, fault.New(fault.NavigationFailed, "%s. Check the address and the sign-in.%s", trail, read.Excerpt(trail.Body))
	case trail.Cut:
		return read.Fetched{}, fault.New(fault.LimitExceeded, "%s is over %d MiB, the most that is read. "+
			"browser_navigate shows or downloads it.", reply.URL(trail.Last()), maxFetched>>20)
	case len(trail.Hops) > 1:
		reply.Note(ctx, "It led on to %s", reply.URL(trail.Last()))
	}
	return read.Fetched{URL: trail.Last(), Type: trail.Type, Body: trail.Body}, nil
}
