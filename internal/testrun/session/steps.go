package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/wire"
)

const lackedFailure = "The flow lacks the call of %s that failed, so a replay may pass."

// located is the element that a target matched, and the target to save in its place.
type located struct {
	target.Element
	durable string
}

// observation is what a call did on its way, which its reply does not hold.
type observation struct {
	steps.Call
	session *Session
	handle  string
	began   time.Time
	took    time.Duration
	// focused is where a key without a target went, and asked is the dialog that was open.
	focused target.Element
	asked   *wire.Dialog

	mu       sync.Mutex
	found    map[string]located
	answered []wire.Dialog
}

func (s *Session) observe(ctx context.Context, call steps.Call, handle string) *observation {
	o := &observation{Call: call, session: s, handle: handle, found: map[string]located{}}
	ctx, cancel := context.WithTimeout(ctx, target.FrameTime)
	defer cancel()
	switch tab, err := s.manager.agent.Tab(ctx, handle); {
	case err != nil:
	case call.AnswersDialog:
		if tab.Refresh(ctx) == nil {
			o.asked = tab.Info().Dialog
		}
	case typesACharacter(call):
		o.focused, err = target.Focused(ctx, tab)
		o.focused.Secret = o.focused.Secret || err != nil
	}
	o.began = time.Now()
	return o
}

func (o *observation) watch(ctx context.Context) context.Context {
	return target.WithObserver(browser.WithNotices(ctx, o.hear), o.see)
}

func (o *observation) hear(tab *browser.Tab, notice wire.Notice) {
	o.session.hearDialog(tab, notice)
	switch {
	case !o.session.has(tab.Handle):
	case notice.Popup != nil && notice.Popup.Tab != 0:
		o.session.adopt(tab.Browser().Handle(notice.Popup.Tab))
	case notice.Dialog != nil && notice.Dialog.Answer != nil && notice.Dialog.Kind != "print" && o.Text("handleBeforeUnload") == "":
		o.mu.Lock()
		defer o.mu.Unlock()
		o.answered = append(o.answered, *notice.Dialog)
	}
}

// see names an element while it is still as the call found it.
func (o *observation) see(ctx context.Context, tab *browser.Tab, text string, element target.Element) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if known := o.found[text]; tab.Handle != o.handle || known.Element == element {
		return
	}
	found := located{Element: element}
	// A check's own words are part of what it checks, so only its refs are replaced.
	if o.session.options.Replay == nil && (isRef(text) || !o.IsCheck) {
		found.durable, _ = element.Durable(ctx, tab) // Without one, the target stays as it was given.
	}
	o.found[text] = found
}

func isRef(text string) bool {
	parsed, _ := target.Parse(text)
	return parsed.Selector.Ref != 0
}

// toStep turns a call into a step: with durable targets, and variables for its secrets. It needs s.mu.
func (s *Session) toStep(o *observation) flow.Step {
	step := flow.Call(o.Tool, nil)
	step.Elements = map[string]flow.Element{}
	elements := map[string]target.Element{}
	// Text without a target goes to the one element that the call finds, which has the focus.
	if len(o.found) == 1 && o.Text("target") == "" {
		for _, found := range o.found {
			elements[""] = found.Element
		}
	}
	step.Args = flow.Rewrite(o.Args, func(name, text string) any {
		if !flow.IsTarget(name) {
			return text
		}
		// A ref whose element has gone, as in a wait for that, is known from when it was still there.
		found, ok := o.found[strings.TrimSpace(text)]
		if key := o.handle + " " + text; isRef(text) && ok {
			s.durable[key] = found
		} else if isRef(text) {
			found, ok = s.durable[key]
		}
		if text = cmp.Or(found.durable, text); ok {
			elements[text] = found.Element
			step.Elements[text] = flow.Element{Control: found.Control, Intake: found.Intake, IsFramed: found.Frame != wire.MainFrame}
		}
		return text
	})

	s.hideSecrets(o, step.Args, elements)
	delete(step.Args, "include")
	delete(step.Args, "tab")
	if n := slices.Index(s.tabs, o.handle) + 1; n > 1 && !o.OpensTab {
		step.Args["tab"] = n
	}
	return step
}

// save adds a step to the flow if a replay needs it. A failure stays in, so that the flow of a failed session fails
// too. It needs s.mu.
func (s *Session) save(step flow.Step, o *observation, entry report.Entry, answer reply.Reply) {
	action := o.Text("action")
	isWanted := o.IsCheck || o.IsReplayed
	hasRef := false
	flow.Rewrite(step.Args, func(name, text string) any {
		hasRef = hasRef || flow.IsTarget(name) && isRef(text)
		return text
	})
	switch {
	case !isWanted && entry.Outcome == report.Failed:
		s.journal.Add(report.Event{Note: fmt.Sprintf(lackedFailure, o.Tool)})
	case !isWanted, answer.Error != nil && entry.Outcome == report.Noted:
	case hasRef || answer.Error != nil && answer.Error.Code == fault.BadArgs:
		s.journal.Add(report.Event{Note: "The flow lacks a call of " + o.Tool + " that was refused, or whose ref has no durable target."})
	default:
		// A replay must compare, and would not be let overwrite a file.
		delete(step.Args, "updateBaseline")
		delete(step.Args, "filePath")
		for text := range step.Elements {
			if strings.Contains(text, ":nth-") {
				s.journal.Add(report.Event{Note: "The flow finds " + reply.Quote(s.mask(text), 200) + " by its position. Give it a name or a test id."})
			}
		}
		s.draft.Add(step)
	}

	if o.asked != nil && answer.Error == nil {
		given := wire.Answer{Accept: action == "accept"}
		if text, ok := o.Args["text"].(string); ok {
			given.Text = &text
		}
		o.answered = append(o.answered, wire.Dialog{Kind: o.asked.Kind, Message: o.asked.Message, Answer: &given})
	}
	if len(o.answered) > 0 {
		s.draft.Answered(o.answered[0])
	}
}
