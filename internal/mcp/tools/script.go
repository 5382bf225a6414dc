package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/files/sheet"
	"offstage/internal/lenient"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/steps/script"
	"offstage/internal/timing"
)

const defaultScriptMs = 120_000

type scriptArgs struct {
	Code      string `json:"code" secret:"unknown" doc:"The body of an async function. What it returns is the reply"`
	Args      string `json:"args,omitzero" text:"json" secret:"unknown" help:"A JSON object, which the code sees as args"`
	TimeoutMs int    `json:"timeoutMs,omitzero" range:"1,3600000" doc:"Default 120000"`
	FilePath  string `json:"filePath,omitzero" doc:"Save the result instead: .csv for a list of objects" help:"Save the result instead: as CSV if it ends in .csv"`
}

func (a scriptArgs) Check() error {
	if len(a.Code) > script.MaxCode {
		return fault.New(fault.LimitExceeded, "code is over %d KiB. Give data in args instead.", script.MaxCode>>10)
	}
	return checkObject("args", a.Args)
}

func (a scriptArgs) limit() time.Duration { return timing.Ms(cmp.Or(a.TimeoutMs, defaultScriptMs)) }

func checkObject(name, text string) error {
	var object map[string]any
	if text != "" && lenient.Unmarshal([]byte(text), &object) != nil {
		return badArgs("%s is %s. It must be a JSON object.", name, reply.Quote(text, 80))
	}
	return nil
}

var scriptTool = dispatch.Spec[scriptArgs]{
	Name: script.Tool,
	Doc: "Do a whole job in one call, with JavaScript that runs outside the page. " +
		"Each tool is a method that gives its structured result or throws {code, message}: " +
		`await browser.fillForm({...}); (await browser.read({format: "table"})).rows (and .links); (await browser.eval({...})).value. ` +
		"browser.each(list, async (item, tab) => ...) works in several scratch tabs at once. There are also sleep(ms) and console.log.",
	Effect:            dispatch.Acts,
	Tab:               dispatch.Stepped,
	AllowedInReadOnly: dispatch.Always[scriptArgs], // Each call is judged by itself.
	Returns:           []reply.Result{&script.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a scriptArgs) (reply.Result, error) {
		if err := (textOutput{FilePath: a.FilePath}).check(call); err != nil {
			return nil, err
		}
		browser.LetLaterCallsBegin(ctx)
		ctx, stop := call.Agent.UntilPaused(ctx)
		defer stop()
		result, err := script.Script{
			Code: a.Code, Args: []byte(cmp.Or(a.Args, "{}")), Timeout: a.limit(), Tools: call.ToolNames(), Runner: call.Steps,
			OpenTab: func(ctx context.Context) (*browser.Tab, error) { return call.Agent.OpenScratch(ctx, call.Tab) },
		}.Run(ctx)
		if result == nil {
			return nil, err
		}
		if err == nil && a.FilePath != "" {
			err = saveValue(call.Files, a.FilePath, result)
		}
		return result, err
	},
}

// saveValue leaves the value in the result if it cannot be saved, so that the script's work is not lost.
func saveValue(gate *files.Gate, path string, result *script.Result) error {
	data := []byte(result.Output() + "\n")
	if sheet.IsCSV(path) {
		var rows []sheet.Row
		if lenient.Unmarshal(result.Value, &rows) != nil {
			return badArgs("the script ran to its end, but its result is no list of objects, and so cannot be saved as CSV.")
		}
		data = sheet.CSV(nil, rows)
	}
	saved, err := gate.Write(path, files.PageText, data)
	if err == nil {
		result.Path, result.Value = saved, nil
	}
	return err
}
