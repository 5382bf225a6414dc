package recording

import (
	"context"
	"fmt"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
)

// tail shows what the last step led to.
const tail = 400 * time.Millisecond

// span is a part of a recording.
type span struct{ from, to time.Duration }

// replay runs the steps, and has the camera keep the frame after each. It returns when they drove the page.
func (r *Recording) replay(ctx context.Context, tab *browser.Tab, c *camera, request Request) (driven []span) {
	if len(request.Steps) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, StepsTime)
	defer cancel()
	if request.Settle != nil {
		if r.Failure = fault.From(request.Settle(ctx)); r.Failure != nil {
			return nil
		}
	}
	recorded := recordedRunner{request.Runner, func(call steps.Call, began time.Time, answer reply.Reply) {
		said, _, _ := strings.Cut(answer.Text(), "\n")
		c.keep(fmt.Sprintf("step %d: %s", r.Steps+1, reply.Clip(said, 300)), false)
		for _, note := range answer.Notes {
			reply.Note(ctx, "%s", redact.Known(note, typedSecrets(tab)))
		}
		if call.IsInput {
			driven = append(driven, span{began.Sub(c.began), time.Since(c.began)})
		}
		if answer.Error == nil {
			r.Steps++
		}
	}}
	log, err := steps.Run(steps.InTab(ctx, tab.Handle), recorded, request.Steps)
	r.Failure = fault.From(err)
	if verdict := log.Verdict(); verdict != reply.Pass {
		r.Judged = verdict
	}
	_ = timing.Sleep(ctx, tail) // Cut short, there is only less to see.
	return driven
}

type recordedRunner struct {
	steps.Runner
	after func(call steps.Call, began time.Time, answer reply.Reply)
}

func (f recordedRunner) Call(ctx context.Context, tool string, args []byte) reply.Reply {
	began := time.Now()
	answer := f.Runner.Call(ctx, tool, args)
	f.after(f.Describe(tool, args), began, answer)
	return answer
}
