package replay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"path/filepath"

	"offstage/internal/files/jsonfile"
	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/testrun/session"
)

const (
	maxRequest       = 64 << 10
	defaultTimeoutMs = 30_000
)

// smokeRequest has a second, longer spelling of two of its fields.
type smokeRequest struct {
	URL         string `json:"url"`
	Label       string `json:"label"`
	App         string `json:"app_url_or_package"`
	Description string `json:"flow_description"`
	Platform    string `json:"platform"`
	Timeout     *int   `json:"timeout"`
}

type smokeResponse struct {
	Status      string   `json:"status"`
	Report      string   `json:"report_url"`
	Screenshots []string `json:"screenshots"`
	Logs        []string `json:"logs"`
	Problems    []string `json:"problems"`
}

// Handler serves a test for callers that do not speak MCP: it opens one address and captures it. At most limit run
// at once, and the others wait.
func Handler(newAgent func() Agent, limit int) http.HandlerFunc {
	places := make(chan struct{}, limit)
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			respond(w, http.StatusMethodNotAllowed, errors.New(`POST a JSON object such as {"url": "http://localhost:3000"}`))
			return
		}
		agent := newAgent()
		defer agent.Close()
		plan, err := smokePlan(r.Context(), agent, http.MaxBytesReader(w, r.Body, maxRequest))
		if err != nil {
			respond(w, http.StatusBadRequest, err)
			return
		}
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-r.Context().Done():
			return
		}
		if ended, err := plan.Run(r.Context(), agent); err != nil {
			respond(w, http.StatusInternalServerError, err)
		} else {
			respond(w, http.StatusOK, summarise(ended))
		}
	}
}

func smokePlan(ctx context.Context, agent Agent, body io.Reader) (*Plan, error) {
	var request smokeRequest
	data, err := io.ReadAll(body)
	if err = cmp.Or(err, jsonfile.Text(data).Decode(&request, jsonfile.Strict)); err != nil {
		return nil, err
	}
	url := cmp.Or(request.URL, request.App)
	switch {
	case url == "":
		return nil, errors.New("url is missing")
	case cmp.Or(request.Platform, "web") != "web":
		return nil, errors.New("the only platform is web")
	}
	timeout := *cmp.Or(request.Timeout, new(defaultTimeoutMs))
	return Prepare(ctx, agent, "", flow.Flow{
		Label: cmp.Or(request.Label, request.Description, url), BaseURL: url,
		Steps: []flow.Step{
			flow.Call("browser_navigate", map[string]any{"url": flow.Literal(url), "timeoutMs": timeout}),
			flow.Call("browser_screenshot", nil),
		},
	}, "")
}

func summarise(ended session.Ended) smokeResponse {
	response := smokeResponse{Status: "failed", Report: filepath.Join(ended.Dir, report.HTMLFile), Screenshots: []string{}, Problems: []string{}}
	if ended.Verdict() == reply.Pass {
		response.Status = "passed"
	}
	if ended.HadTimeout {
		response.Status = "timeout"
	}
	for _, step := range ended.Report.Steps {
		for _, entry := range step.Entries {
			response.Logs = append(response.Logs, entry.Tool+" "+string(entry.Outcome)+": "+entry.Headline())
			for _, name := range entry.Pictures {
				response.Screenshots = append(response.Screenshots, filepath.Join(ended.Dir, name))
			}
		}
	}
	for _, problem := range ended.Report.Problems {
		response.Problems = append(response.Problems, problem.String())
	}
	return response
}

func respond(w http.ResponseWriter, status int, body any) {
	if err, ok := body.(error); ok {
		body = map[string]string{"error": err.Error()}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	text, _ := lenient.Marshal(body) // Strings always encode.
	w.Write(append(text, '\n'))
}
