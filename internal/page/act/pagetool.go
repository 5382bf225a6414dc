package act

import (
	"context"
	"fmt"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/page/settle"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	descriptionChars = 1000
	schemaChars      = 4000
)

// PageTools are those that a page offers through WebMCP.
type PageTools struct{ wire.PageTools }

// ListPageTools asks the top frame, which knows those of its frames of the same origin too.
func ListPageTools(ctx context.Context, tab *browser.Tab) (PageTools, error) {
	tools, err := wire.ListPageTools.In(ctx, tab, wire.MainFrame, wire.None{})
	return PageTools{tools}, err
}

// Text quotes all that the page wrote.
func (p PageTools) Text() string {
	if p.LacksWebMCP {
		return "The page can offer no tools: WebMCP needs https or localhost, and a browser started with --enable-features=WebMCP."
	}
	if len(p.Tools) == 0 {
		return "The page offers no tools."
	}
	lines := []string{fmt.Sprintf("The page offers %s. What it says of them is its own word:", reply.Count(len(p.Tools), "tool"))}
	for _, tool := range p.Tools {
		line := "- " + reply.Quote(tool.Name, 128)
		if tool.ReadOnly {
			line += " [read-only]"
		}
		if tool.Consequential {
			line += " [consequential]"
		}
		line += ": " + reply.Quote(tool.Description, descriptionChars)
		if len(tool.InputSchema) > 0 {
			line += "\n  args: " + reply.Clip(string(tool.InputSchema), schemaChars)
		}
		lines = append(lines, line)
	}
	return reply.Clip(reply.Lines(lines...), reply.DefaultChars)
}

// ToolReport is a Report with what a page's tool returned.
type ToolReport struct {
	*Report
	// Value is JSON if the tool's text was, and otherwise that text.
	Value wire.Raw `json:"value,omitzero"`
}

// Text puts the value on a line of its own, as JSON.
func (r ToolReport) Text() string {
	if len(r.Value) == 0 {
		return r.Report.Text()
	}
	told := *r.Report
	told.Did += " It returned:\n" + reply.Clip(string(r.Value), reply.DefaultChars)
	return told.Text()
}

// CallPageTool is an action like any other, whatever the page says of the tool.
func CallPageTool(ctx context.Context, tab *browser.Tab, call wire.PageToolCall) (report ToolReport, err error) {
	called := wire.CallPageTool.Later(wire.MainFrame, call)
	report.Report, err = perform(ctx, tab, action{
		frames: []int{wire.MainFrame},
		did:    "Called the page's tool " + reply.Quote(call.Name, 128) + ".",
		input:  called.Pending,
		verify: func(done *Report, _ settle.Outcome) error {
			result, _ := called.Get() // A call that a dialog stopped has no result yet.
			if result.Error != "" {
				done.Outcome, done.Did = Unknown, ""
				return fault.New(fault.ScriptError, "the page's tool failed, and may have done a part: %s. Look before repeating it.",
					reply.Quote(result.Error, 500))
			}
			report.Value = valueOf(result.Text)
			return nil
		},
	})
	return report, err
}

func valueOf(text string) wire.Raw {
	if text == "" || text == "undefined" {
		return nil
	}
	if redacted, isJSON := redact.JSON(text); isJSON {
		value := wire.Raw(redacted)
		if value.Compact(lenient.Syntax) == nil {
			return value
		}
	}
	quoted, _ := lenient.Marshal(redact.Text(text)) // Any string can be written.
	return quoted
}
