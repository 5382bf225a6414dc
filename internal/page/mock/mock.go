// Package mock answers a tab's requests in the server's place, and keeps a tally of what it did and did not answer.
package mock

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/page/emulate"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

const slowMs = 5000

// Mock is how to answer the requests that match a pattern. What it gives explicitly overrides its scenario.
type Mock struct {
	URLPattern string  `json:"urlPattern" doc:"Glob for the whole URL: **/api/items*"`
	Scenario   string  `json:"scenario,omitzero" enum:"empty,error,unauthorized,notFound,slow,malformed,offline" help:"A preset answer"`
	Status     int     `json:"status,omitzero" range:"200,599" help:"The response's HTTP status"`
	Body       *string `json:"body,omitzero" script:"true" text:"json" help:"The response's body: text, or any JSON value"`
	Headers    string  `json:"headers,omitzero" script:"true" text:"json" doc:"JSON object" help:"The response's headers, as a JSON object"`
	DelayMs    int     `json:"delayMs,omitzero" range:"0,120000" help:"A pause before the answer"`
	Abort      bool    `json:"abort,omitzero" doc:"Fail the request"`
	Times      int     `json:"times,omitzero" range:"1,1000000" doc:"Then fall through" help:"Answer only this many requests"`
}

// answer is what becomes of a request. With no status and no failure it goes on to the real server.
type answer struct {
	delay   time.Duration
	failure string
	status  int
	header  http.Header
	body    string
}

// Failures are the protocol's reasons.
const (
	failed       = "Failed"
	disconnected = "InternetDisconnected"
	blocked      = "BlockedByClient"
)

var scenarios = map[string]answer{
	"empty":        {status: 200, body: `[]`},
	"error":        {status: 500, body: `{"error":"Internal Server Error"}`},
	"unauthorized": {status: 401, body: `{"error":"Unauthorized"}`},
	"notFound":     {status: 404, body: `{"error":"Not Found"}`},
	"malformed":    {status: 200, body: `{"items":[{"id":1,"name":"Unfinish`},
	"slow":         {delay: slowMs * time.Millisecond},
	"offline":      {failure: disconnected},
}

// rule is a Mock that is ready to use.
type rule struct {
	Mock
	pattern *regexp.Regexp
	answer  answer
	hits    int
}

// Check refuses mocks that could not be used.
func Check(mocks []Mock) error {
	_, err := compile(mocks)
	return err
}

func compile(mocks []Mock) (rules []*rule, err error) {
	for i, m := range mocks {
		r := &rule{Mock: m}
		if r.pattern, err = compileGlob(m.URLPattern); err != nil {
			return nil, fault.New(fault.BadArgs, "mocks[%d].urlPattern is %s: %v.", i, reply.Quote(m.URLPattern, 200), err)
		}
		if r.answer, err = m.resolve(); err != nil {
			return nil, fault.New(fault.BadArgs, "mocks[%d]: %v", i, err)
		}
		rules = append(rules, r)
	}
	return rules, nil
}

func (m Mock) resolve() (answer, error) {
	a := scenarios[m.Scenario]
	a.delay = cmp.Or(timing.Ms(m.DelayMs), a.delay)
	if m.Abort {
		a.failure = cmp.Or(a.failure, failed)
	}
	if m.Status != 0 || m.Body != nil || m.Headers != "" {
		a.status = cmp.Or(m.Status, a.status, http.StatusOK)
	}
	switch {
	case a.failure != "" && a.status != 0:
		return a, errors.New("it both fails the request and answers it. Give abort or offline without a response.")
	case a.failure == "" && a.status == 0 && a.delay == 0:
		return a, errors.New("it does nothing. Give it a scenario, status, body, delayMs or abort.")
	}

	headers, err := emulate.ParseHeaders(m.Headers)
	if err != nil {
		return a, errors.New(fault.From(err).Message)
	}
	a.header = http.Header{}
	for name, value := range headers {
		a.header.Set(name, value)
	}
	contentType := "application/json"
	if m.Body != nil {
		if a.body = *m.Body; !lenient.IsJSON([]byte(a.body)) && m.Scenario != "malformed" {
			contentType = http.DetectContentType([]byte(a.body))
		}
	}
	a.header.Set("Content-Type", cmp.Or(a.header.Get("Content-Type"), contentType))
	a.header.Set("Cache-Control", cmp.Or(a.header.Get("Cache-Control"), "no-store"))
	return a, nil
}

func (a answer) String() string {
	var text string
	switch {
	case a.failure == disconnected:
		text = "offline"
	case a.failure != "":
		text = "aborted"
	case a.status == 0:
		text = "the real server"
	default:
		text = strings.TrimSuffix(fmt.Sprintf("%d %s", a.status, reply.Quote(a.body, 40)), ` ""`)
	}
	if a.delay > 0 {
		text += fmt.Sprintf(" after %v", a.delay)
	}
	return text
}
