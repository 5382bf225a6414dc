package session

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// The person's gestures wait in the browser for at most this long before they are in the journal.
const drainInterval = time.Second

func (s *Session) startRecording(ctx context.Context) error {
	_, _ = wire.ListFrames.On(ctx, s.first, wire.None{}) // A blank tab has no frames to reach yet.
	if _, err := wire.Record.On(ctx, s.first, true); err != nil {
		return err
	}
	recording, stop := context.WithCancel(context.Background())
	s.draining.Lock()
	defer s.draining.Unlock()
	s.stopRecording = stop
	fault.Go(func() {
		for timing.Sleep(recording, drainInterval) == nil {
			s.takeGestures(recording)
		}
	})
	return nil
}

func (s *Session) takeGestures(ctx context.Context) { s.drain(ctx, true) }
func (s *Session) endRecording(ctx context.Context) { s.drain(ctx, false) }

func (s *Session) drain(ctx context.Context, goOn bool) {
	s.draining.Lock()
	defer s.draining.Unlock()
	if s.stopRecording == nil {
		return
	}
	if !goOn {
		s.stopRecording()
		s.stopRecording = nil
	}
	// A request that was given up would lose the gestures in its answer.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLookTime)
	defer cancel()
	gestures, err := wire.Record.On(ctx, s.first, goOn)
	if err != nil && !goOn {
		s.Note("The recorded tab could not be reached at the end, so the person's last steps may be missing.")
	}
	for _, gesture := range gestures {
		s.locked(func() { s.addGesture(gesture) })
	}
	if len(gestures) > 0 {
		s.manager.hold(s, 0)
		s.collectProblems(ctx, s.first)
	}
}

// addGesture needs s.mu.
func (s *Session) addGesture(g wire.Gesture) {
	first := cmp.Or(g.Values...)
	args := map[string]any{"target": g.Target}
	var tool string
	switch g.Kind {
	case wire.Unrecorded:
		s.journal.Add(report.Event{Note: "The person " + first + ", which the flow cannot repeat. Add that step by hand."})
		return
	case wire.Answered:
		dialog := wire.Dialog{Answer: g.Answer}
		if len(g.Values) == 2 {
			dialog.Kind, dialog.Message = g.Values[0], g.Values[1]
		}
		s.draft.Answered(dialog)
		return
	case wire.Visited:
		tool, args = "browser_navigate", map[string]any{"url": first}
	case wire.Dragged:
		tool, args = "browser_drag", map[string]any{"from": g.Target, "to": first}
	case wire.Pressed:
		if tool, args["key"] = "browser_press_key", first; g.Target == "" {
			delete(args, "target")
		}
	case wire.Clicked:
		if tool = "browser_click"; g.Count > 1 {
			args["clickCount"] = g.Count
		}
		if g.Button == 1 || g.Button == 2 {
			args["button"] = []string{"left", "middle", "right"}[g.Button]
		}
	case wire.Filled:
		tool, args = s.filling(g)
	}
	step := flow.Call(tool, args)
	element := flow.Element{Control: g.Control, IsFramed: g.InFrame}
	step.Elements = map[string]flow.Element{g.Target: element}
	if g.Kind == wire.Dragged {
		step.Elements[first] = element
	}

	// Each key gives a field's whole value, and a double click begins as a click.
	amends := (g.Kind == wire.Filled || g.Count > 1) && g.Kind == s.lastGesture.Kind && g.Target == s.lastGesture.Target
	if s.lastGesture = g; amends {
		s.draft.Undo()
	}
	s.draft.Add(step)
	s.journal.Add(report.Event{Amends: amends, Entry: &report.Entry{
		Tool: tool, Tab: s.first.Handle, Outcome: report.Done, ByPerson: true, AtMs: logs.Time(g.At).Sub(s.journal.Began()).Milliseconds(),
		Args: flow.Rewrite(args, func(_, text string) any { return reply.Clip(s.mask(text), loggedChars) }),
	}})
}

func (s *Session) filling(g wire.Gesture) (tool string, args map[string]any) {
	var value any = cmp.Or(g.Values...)
	if g.Secret != "" {
		value = s.draft.Hide(g.Secret, "")
	}
	if g.Control == wire.TextField || g.Control == wire.Editor {
		return "browser_type", map[string]any{"target": g.Target, "text": value}
	}
	field := map[string]any{"target": g.Target, "value": value}
	if len(g.Values) != 1 && g.Control == wire.Select {
		values := []any{}
		for _, chosen := range g.Values {
			values = append(values, chosen)
		}
		field = map[string]any{"target": g.Target, "values": values}
	}
	return "browser_fill_form", map[string]any{"fields": []any{field}}
}
