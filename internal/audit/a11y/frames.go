package a11y

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/audit/findings"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// frameTime is what a frame below the top one is given to load a probe and answer.
const frameTime = 20 * time.Second

// askChild runs an operation in a child frame. One that gives no answer is a gap in the report, not a failure.
func askChild[P, R any](
	ctx context.Context, tab wire.Caller, op wire.PageOp[P, R], child wire.ChildFrame, params P, report *findings.Report,
) (answer R, ok bool) {
	why := "it has not loaded, or Chrome lets no extension into it"
	if child.Frame != wire.MainFrame {
		ctx, cancel := context.WithTimeout(ctx, frameTime)
		defer cancel()
		answer, err := op.In(ctx, tab, child.Frame, params)
		if err == nil {
			return answer, true
		}
		if !fault.Is(err, fault.RestrictedPage) {
			why = "it did not answer"
		}
		if fault.Is(err, fault.PolicyDenied) {
			why = "this server's policy forbids its site"
		}
	}
	report.Gap("The frame %s and all within it: %s.", cmp.Or(reply.URL(child.URL), "without an address"), why)
	return answer, false
}
