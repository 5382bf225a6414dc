package tools

import (
	"context"
	"fmt"

	"offstage/internal/browser"
	"offstage/internal/diag/logs"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/mock"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

type mockArgs struct {
	Mocks          []mock.Mock `json:"mocks,omitzero" range:"1,100" doc:"Replace any earlier ones; the first match wins"`
	BlockUnmatched bool        `json:"blockUnmatched,omitzero" doc:"Fail every other fetch and XHR"`
	Clear          bool        `json:"clear,omitzero" doc:"Remove all mocks"`
}

func (a mockArgs) sets() bool { return len(a.Mocks) > 0 || a.BlockUnmatched }

func (a mockArgs) Check() error {
	if a.Clear && a.sets() {
		return badArgs("clear goes alone. New mocks replace the old ones without it.")
	}
	return mock.Check(a.Mocks)
}

var mockTool = dispatch.Spec[mockArgs]{
	Name: "browser_mock",
	Doc: "Answer the tab's requests with a scenario or your own response (advanced mode). " +
		"With no arguments: what matched, and what reached the real server.",
	Traits:  dispatch.Replayed[mockArgs],
	Effect:  dispatch.Arranges,
	Returns: []reply.Result{mocking{}, mock.Tally{}, reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a mockArgs) (reply.Result, error) {
		if a.sets() {
			tally, err := mock.Set(ctx, call.Tab, a.Mocks, a.BlockUnmatched)
			if err == nil && hasServiceWorker(ctx, call.Tab) {
				reply.Note(ctx, "The page's requests go past its service worker while mocks are set.")
			}
			return mocking{tally.Mocks, a.BlockUnmatched}, err
		}
		tally, isOn := mock.Count(call.Tab)
		if !isOn {
			return reply.Say("Tab %s has no mocks.", call.Tab.Handle), nil
		}
		tally.ServiceWorker = hasServiceWorker(ctx, call.Tab)
		if !a.Clear {
			return tally, nil
		}
		if err := mock.Clear(ctx, call.Tab); err != nil {
			return nil, err
		}
		reply.Note(ctx, "The mocks are cleared.")
		return tally, nil
	},
}

// hasServiceWorker takes a log that cannot be read for a yes, which only adds a caution.
func hasServiceWorker(ctx context.Context, tab *browser.Tab) bool {
	log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Preserved: true})
	return err != nil || logs.HasServiceWorker(log.Pages)
}

type mocking struct {
	Mocks          []mock.Use `json:"mocks"`
	BlockUnmatched bool       `json:"blockUnmatched,omitzero"`
}

func (m mocking) Text() string {
	lines := []string{
		fmt.Sprintf("%s set, for requests from now on. Reload or act, then call browser_mock for the tally.",
			reply.Count(len(m.Mocks), "mock")),
	}
	for _, use := range m.Mocks {
		lines = append(lines, use.String())
	}
	if m.BlockUnmatched {
		lines = append(lines, "Any other fetch or XHR is blocked.")
	}
	return reply.Lines(lines...)
}
