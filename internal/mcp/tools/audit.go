package tools

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
)

// presentation is how an audit's report becomes its reply.
type presentation struct {
	findings.View
	picture            bool
	baseline           *findings.Report
	filePath, htmlPath string
}

// pictureArgs are for an audit that shows its elements unless it is told not to.
type pictureArgs struct {
	Annotate *bool `json:"annotate,omitzero" doc:"Default true: a numbered picture"`
}

func (a pictureArgs) presentation() presentation { return presentation{picture: !isOff(a.Annotate)} }

// isOff is for an argument that is on unless it is given as false.
func isOff(argument *bool) bool { return argument != nil && !*argument }

// reportArgs are for an audit that CI can hold to an earlier run.
type reportArgs struct {
	MaxNodes int    `json:"maxNodes,omitzero" range:"1,100" doc:"Elements listed for each rule" help:"The most elements listed for each rule. Default 10"`
	Baseline string `json:"baseline,omitzero" doc:"An earlier report, to tell what is new"`
	FilePath string `json:"filePath,omitzero" doc:"For the JSON report" help:"Save the JSON report here"`
}

// presentation refuses a bad path before the audit's work is done.
func (a reportArgs) presentation(gate *files.Gate) (p presentation, err error) {
	p.MaxNodes, p.filePath = a.MaxNodes, a.FilePath
	if a.FilePath != "" {
		if !strings.EqualFold(filepath.Ext(a.FilePath), ".json") {
			return p, badArgs("filePath %q must end in .json.", a.FilePath)
		}
		if _, err := gate.Check(a.FilePath, files.PageText); err != nil {
			return p, err
		}
	}
	if a.Baseline == "" {
		return p, nil
	}
	file, err := gate.Open(a.Baseline)
	if err != nil {
		return p, err
	}
	defer file.Close()
	p.baseline, err = findings.Load(file, a.Baseline)
	return p, err
}

// present ends an audit, while the tab that it ran in is still open. What the text has no room for, and no further
// page would show, is saved.
func (p presentation) present(ctx context.Context, call dispatch.Call, tab *browser.Tab, report *findings.Report) (reply.Result, error) {
	if err := report.Cite(ctx, tab); err != nil {
		return nil, err
	}
	// A site's first page is only the way in, and the crawl accounts for each that it is asked for.
	if why := scratch.WrongPage(tab); why != "" && report.Tool != "audit_site" {
		report.Gap("The page that was meant: %s, and that was judged in its place.", why)
	}
	accountForDialogs(report, scratch.LostDialogs(ctx, call.Tab, tab, scratch.AnyDialog))
	if p.baseline != nil {
		report.Compare(p.baseline)
	}
	report.URL, p.FailOn = cmp.Or(report.URL, tab.Info().URL), findings.Severity(call.Settings.FailOn)
	result, err := report.Show(p.View)
	if err != nil {
		return nil, err
	}
	if p.picture {
		result.AddScreenshot(ctx, tab)
	}
	if tab != call.Tab {
		report.ForgetRefs()
	}
	if p.filePath == "" && p.Paging == nil && result.IsCut() {
		p.filePath = call.Files.Output(report.Tool + ".json")
	}
	if p.filePath != "" {
		err = result.Save(call.Files, p.filePath)
	}
	if p.htmlPath != "" && err == nil {
		err = result.SaveHTML(call.Files, p.htmlPath)
	}
	return result, err
}

func accountForDialogs(report *findings.Report, lost []string) {
	for _, name := range lost {
		report.Gap("The open %s: this check needs a fresh load of the page, which does not have it.", name)
	}
}
