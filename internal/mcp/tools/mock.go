package tools

import (
	"context"
	"fmt"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/mock"
	"offstage/internal/reply"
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
			return mocking{tally.Mocks, a.BlockUnmatched}, err
		}
		tally, isOn := mock.Count(call.Tab)
		if !isOn {
			return reply.Say("Tab %s has no mocks.", call.Tab.Handle), nil
		}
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
