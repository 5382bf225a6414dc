package session

import (
	"context"
	"fmt"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/testrun/flow"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// ForgetDialogs has ExpectDialog look only at the dialogs that come from now on.
func (s *Session) ForgetDialogs() { s.locked(func() { s.dialog = nil }) }

func (s *Session) hearDialog(_ *browser.Tab, notice wire.Notice) {
	s.locked(func() {
		if s.dialog == nil && notice.Dialog != nil && notice.Dialog.Kind != "print" {
			s.dialog = notice.Dialog
		}
	})
}

// ExpectDialog waits for a dialog, and fails unless the first to come is of that kind and has that message.
func (s *Session) ExpectDialog(ctx context.Context, handle string, want flow.Dialog) error {
	describe := func(d flow.Dialog) string {
		if d.Message == nil {
			return fmt.Sprintf("the %s dialog", d.Kind)
		}
		return fmt.Sprintf("the %s dialog %s", d.Kind, reply.Quote(*d.Message, 200))
	}
	ctx = browser.WithNotices(ctx, s.hearDialog)
	return settle.Until(ctx, timing.Ms(s.manager.agent.Settings.ElementTimeoutMs), func() (bool, error) {
		if tab, err := s.manager.agent.Tab(ctx, handle); err == nil {
			_ = tab.During(ctx, func() error { return nil }) // A call's end brings the tab's notices.
		}
		var came *wire.Dialog
		s.locked(func() { came = s.dialog })
		switch {
		case came == nil:
			return false, fault.New(fault.AssertionFailed, "expected %s, but none came.", describe(want))
		case came.Kind != want.Kind || want.Message != nil && came.Message != *want.Message:
			other := flow.Dialog{Kind: came.Kind, Message: &came.Message}
			return true, fault.New(fault.AssertionFailed, "expected %s, but %s came.", describe(want), describe(other))
		}
		return true, nil
	})
}
