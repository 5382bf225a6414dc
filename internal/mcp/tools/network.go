package tools

import (
	"context"
	"fmt"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/diag/har"
	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// maxArchivedBytes bounds the bodies in one HAR file.
const maxArchivedBytes = 20 << 20

type networkArgs struct {
	Filter           string   `json:"filter,omitzero" doc:"Part of the method, URL or result"`
	ResourceTypes    []string `json:"resourceTypes,omitzero" enum:"document,fetch,xhr,script,stylesheet,image,font,media,websocket,other"`
	IncludePreserved bool     `json:"includePreserved,omitzero" doc:"Also the two pages before"`
	FilePath         string   `json:"filePath,omitzero" doc:"Save them as HAR instead"`
	RevealValues     bool     `json:"revealValues,omitzero" doc:"Do not redact credentials"`
	reply.Paging
}

func (networkArgs) Help() map[string]string {
	return map[string]string{"resourceTypes": "Only requests of these types. fetch and xhr each select both"}
}

var networkRequests = dispatch.Spec[networkArgs]{
	Name:         "browser_network_requests",
	Doc:          "The page's requests and what became of each, newest first.",
	ExtraTimeout: func(networkArgs, config.Settings) time.Duration { return 30 * time.Second },
	Returns:      []reply.Result{logs.List[logs.Request]{}, archived{}},
	Run: func(ctx context.Context, call dispatch.Call, a networkArgs) (reply.Result, error) {
		log, err := logs.Read(ctx, call.Tab, wire.LogQuery{
			Requests: true, Preserved: a.IncludePreserved, Exchanges: a.FilePath != "",
		}, a.RevealValues)
		if err != nil {
			return nil, err
		}
		filter := logs.RequestFilter{Text: a.Filter, Types: a.ResourceTypes, Reveal: a.RevealValues}
		if a.FilePath != "" {
			return archive(ctx, call, a, log.Pages, filter.Select(log))
		}
		return logs.Requests(log, filter, logs.View{Paging: a.Paging})
	},
}

var networkSection = dispatch.Section{
	Name: "network",
	Prepare: caused(wire.LogQuery{Requests: true}, func(_ context.Context, _ *browser.Tab, log wire.Log) (reply.Result, error) {
		return logs.Requests(log, logs.RequestFilter{}, logs.View{Section: true})
	}),
}

type archived struct {
	Path     string   `json:"path"`
	Requests int      `json:"requests"`
	Bodies   int      `json:"bodies"`
	Gaps     []string `json:"gaps,omitzero"`
}

func (a archived) Text() string {
	saved := fmt.Sprintf("Saved %s, %d with the response's body, to %s", reply.Count(a.Requests, "request"), a.Bodies, a.Path)
	return reply.Lines(append([]string{saved}, a.Gaps...)...)
}

func archive(ctx context.Context, call dispatch.Call, a networkArgs, pages []wire.LogPage, requests []logs.Request) (reply.Result, error) {
	file, err := call.Files.Create(a.FilePath, files.PageText, privateIf(a.RevealValues)...)
	if err != nil {
		return nil, err
	}
	defer file.Abort()
	result := archived{Requests: len(requests), Gaps: logs.RequestGaps(pages)}
	if !call.Tab.Info().Advanced {
		result.Gaps = append(result.Gaps, "Bodies are kept only for requests made in advanced mode.")
	}
	bodies, room := map[int][]byte{}, maxArchivedBytes
	for _, request := range requests {
		// A request whose body cannot be had is archived without it, and the count tells.
		if body, err := logs.ReadBody(ctx, call.Tab, request, a.RevealValues); err == nil && len(body) <= room {
			bodies[request.ID], room = body, room-len(body)
		}
	}
	if err := har.Write(file, pages, requests, bodies); err != nil {
		return nil, err
	}
	result.Bodies = len(bodies)
	result.Path, err = file.Commit()
	return result, err
}

func privateIf(holdsCredentials bool) []files.Option {
	if holdsCredentials {
		return []files.Option{files.Private}
	}
	return nil
}

type requestArgs struct {
	RequestID    int    `json:"requestId,omitzero" range:"1,1000000000" doc:"Its # in the list"`
	URL          string `json:"url,omitzero" doc:"Part of it; the newest match" help:"Instead of requestId: part of the address. The newest match is taken"`
	RevealValues bool   `json:"revealValues,omitzero" doc:"Do not redact credentials"`
	FilePath     string `json:"filePath,omitzero" doc:"Save the response's body"`
}

func (a requestArgs) Check() error {
	if (a.RequestID == 0) == (a.URL == "") {
		return badArgs("give either requestId or url. browser_network_requests lists both.")
	}
	return nil
}

var networkRequest = dispatch.Spec[requestArgs]{
	Name:    "browser_get_network_request",
	Doc:     "One request's headers and body; the response's body too if it was made in advanced mode.",
	Returns: []reply.Result{logs.Detail{}},
	Run: func(ctx context.Context, call dispatch.Call, a requestArgs) (reply.Result, error) {
		detail, err := logs.Find(ctx, call.Tab, a.RequestID, a.URL, a.RevealValues)
		if err != nil {
			return nil, err
		}
		body, err := logs.ReadBody(ctx, call.Tab, detail.Request, a.RevealValues)
		switch {
		case err != nil && a.FilePath != "":
			return nil, err
		case err != nil:
			detail.BodyNote = "No response body: " + fault.From(err).Message
		case a.FilePath != "":
			path, err := call.Files.Write(a.FilePath, files.PageText, body, privateIf(a.RevealValues)...)
			if err != nil {
				return nil, err
			}
			detail.BodyNote = fmt.Sprintf("Saved the response's body (%s) to %s", reply.Size(int64(len(body))), path)
		case len(body) == 0:
			detail.BodyNote = "The response's body is empty."
		case logs.IsText(body):
			detail.Body = string(body)
		default:
			detail.BodyNote = fmt.Sprintf("The response's body is %s of binary data; filePath saves it.", reply.Size(int64(len(body))))
		}
		return detail, nil
	},
}
