package mock

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/sources"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const topFrameTime = time.Second

// pastServiceWorkers sends the tab's requests straight to the mocks. A service worker would send them on as its own,
// which belong to no tab. The person's other tabs keep their worker.
var pastServiceWorkers = []browser.Setting{
	{Set: browser.Command(network.Enable, network.EnableParams{}), Clear: browser.Command(network.Disable, cdp.Empty{})},
	{
		Set:   browser.Command(network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true}),
		Clear: browser.Command(network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{}),
	},
}

// Set puts the mocks on a tab in place of any that it has, and begins a new tally.
func Set(ctx context.Context, tab *browser.Tab, mocks []Mock, blockUnmatched bool) (Tally, error) {
	debugger, err := tab.Advanced(ctx, "mocking requests")
	if err != nil {
		return Tally{}, err
	}
	return set(ctx, tab, debugger, mocks, blockUnmatched)
}

// SetInScratch is Set for a blank scratch tab, in place of the mocks that it inherited. They end with the tab, so they
// need no advanced mode.
func SetInScratch(ctx context.Context, tab *browser.Tab, mocks []Mock) error {
	debugger, err := tab.Wake(ctx, browser.Draw)
	if err == nil {
		err = debugger.Drop(ctx, fetch.Enable.Method)
	}
	if err == nil {
		_, err = set(ctx, tab, debugger, mocks, false)
	}
	return err
}

func set(ctx context.Context, tab *browser.Tab, debugger *browser.Debugger, mocks []Mock, blockUnmatched bool) (Tally, error) {
	rules, err := compile(mocks)
	if err != nil {
		return Tally{}, err
	}
	t := browser.Local[table](tab)
	t.replace(rules, blockUnmatched)
	// Only the table changes for a tab that has mocks: a request that paused between two listeners would never go on.
	if !isOn(tab) {
		err = debugger.Want(ctx, slices.Concat(pastServiceWorkers, []browser.Setting{{
			Set: browser.Command(fetch.Enable, fetch.EnableParams{}), Clear: browser.Command(fetch.Disable, cdp.Empty{}), Serve: t.serve,
		}})...)
	}
	return t.tally(), err
}

// Count returns the tab's tally, and whether it has mocks.
func Count(tab *browser.Tab) (Tally, bool) { return browser.Local[table](tab).tally(), isOn(tab) }

// Clear takes a tab's mocks away.
func Clear(ctx context.Context, tab *browser.Tab) error {
	debugger, err := tab.Advanced(ctx, "mocking requests")
	if err != nil {
		return err
	}
	return debugger.Drop(ctx, fetch.Enable.Method, network.SetBypassServiceWorker.Method)
}

func isOn(tab *browser.Tab) bool {
	return slices.ContainsFunc(tab.Lasting(), func(s browser.Setting) bool { return s.Set.Method == fetch.Enable.Method })
}

// paused is the part of Fetch.requestPaused that is used. The protocol's own type refuses values that are newer than it.
type paused struct {
	ID      fetch.RequestID `json:"requestId"`
	Frame   string          `json:"frameId"`
	Type    string          `json:"resourceType"`
	Request struct {
		Method   string            `json:"method"`
		URL      string            `json:"url"`
		Fragment string            `json:"urlFragment"`
		Headers  map[string]string `json:"headers"`
	} `json:"request"`
}

// serve decides on requests in the order in which they paused, and answers each in its own time.
func (t *table) serve(debugger *browser.Debugger) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	events, unsubscribe := debugger.Subscribe(fetch.RequestPaused.Method)
	fault.Go(func() {
		defer cancel()
		top := topFrame(ctx, debugger)
		for raw := range events {
			var p paused
			_ = wire.Unmarshal(raw, &p) // Whatever of it was read, the request must be let go.
			var a answer
			if isOwn := p.Type == "Document" && (top == "" || p.Frame == top); !isOwn && p.Request.Fragment != sources.Fragment {
				a = t.decide(p.request())
			}
			fault.Go(func() { a.give(ctx, debugger, p.ID) })
		}
	})
	return func() {
		unsubscribe()
		cancel()
	}
}

// topFrame is empty if the page does not say. No document is then mocked.
func topFrame(ctx context.Context, debugger *browser.Debugger) string {
	ctx, cancel := context.WithTimeout(ctx, topFrameTime)
	defer cancel()
	frames, err := debugger.Frames(ctx)
	if err != nil {
		return ""
	}
	return frames[0].ID
}

func (p paused) request() request {
	r := request{method: p.Request.Method, url: p.Request.URL, header: http.Header{}}
	r.isData = p.Type == "XHR" || p.Type == "Fetch" || p.Type == "EventSource" || p.Type == "Ping"
	for name, value := range p.Request.Headers {
		r.header.Set(name, value)
	}
	return r
}

// give ignores a refusal, which means that the page has cancelled the request or gone.
func (a answer) give(ctx context.Context, debugger *browser.Debugger, id fetch.RequestID) {
	if timing.Sleep(ctx, a.delay) != nil {
		return
	}
	switch {
	case a.failure != "":
		_, _ = cdp.Call(ctx, debugger, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: network.ErrorReason(a.failure)})
	case a.status == 0:
		_, _ = cdp.Call(ctx, debugger, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id})
	default:
		// Chrome refuses a status that it has no phrase for.
		params := fetch.FulfillRequestParams{
			RequestID: id, ResponseCode: int64(a.status), ResponsePhrase: cmp.Or(http.StatusText(a.status), "Mocked"), Body: []byte(a.body),
		}
		for name, values := range a.header {
			for _, value := range values {
				params.ResponseHeaders = append(params.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
			}
		}
		_, _ = cdp.Call(ctx, debugger, fetch.FulfillRequest, params)
	}
}
