package target

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	// FrameTime is how long a frame below the top one is given to answer. One stuck advert must not stop a call.
	FrameTime = 2 * time.Second

	maxCandidates = 8
)

// Matches is what a target finds at one moment, in all frames together.
type Matches struct {
	Elements       []Element
	Total, Visible int
	// Silent counts the frames that did not answer, and may hold more.
	Silent int

	// isLoose is set if the elements only contain the name or text that was sought.
	isLoose bool
	aimed   *wire.Aimed
	// whereabouts are by ref.
	whereabouts map[string]wire.Whereabouts
}

// InEveryFrame asks each readable frame at once, and returns the answers by frame. Only the top frame's failure is an
// error; silent counts the others that did not answer in time.
func InEveryFrame[P, R any](ctx context.Context, tab *browser.Tab, op wire.PageOp[P, R], params P) (answers map[int]R, silent int, err error) {
	step := op.Later(wire.MainFrame, params).Step
	all, err := wire.AskEveryFrame.On(ctx, tab, wire.Question{Op: step.Op, Body: step.Body})
	answers = map[int]R{}
	for frame, raw := range all.ByFrame {
		var answer R
		if err := wire.Unmarshal(raw, &answer); err != nil {
			return nil, 0, err
		}
		answers[frame] = answer
	}
	return answers, all.Silent, err
}

// find also aims at the only match, if aiming is set and that costs no further trip.
func (t Target) find(ctx context.Context, tab *browser.Tab, aiming *wire.Aiming) (Matches, error) {
	if t.Selector.Inner != nil {
		return t.findChain(ctx, tab, aiming)
	}
	return t.findInFrames(ctx, tab, aiming)
}

func (t Target) findInFrames(ctx context.Context, tab *browser.Tab, aiming *wire.Aiming) (Matches, error) {
	// Every frame has a body, but whoever names it means the page's.
	if t.Selector.Ref == 0 && t.Selector.CSS != "body" && t.Selector.CSS != "html" {
		searched, err := wire.Search.On(ctx, tab, wire.Searching{Selector: t.Selector, Aiming: aiming})
		matches := merge(searched.Matches)
		matches.Silent, matches.aimed = searched.Silent, searched.Aimed
		return matches, err
	}
	found, err := wire.Query.In(ctx, tab, t.Frame, t.Selector)
	return merge(map[int]wire.Matches{t.Frame: found}), t.nameIfStale(err)
}

func (t Target) nameIfStale(err error) error {
	if fault.Is(err, fault.StaleRef) {
		return fault.New(fault.StaleRef, "%s: %s", Ref(t.Frame, t.Selector.Ref), fault.From(err).Message)
	}
	return err
}

// merge lets an exact match in any frame outrank loose ones in the others.
func merge(byFrame map[int]wire.Matches) (all Matches) {
	all.whereabouts = map[string]wire.Whereabouts{}
	hasExact := false
	for _, found := range byFrame {
		hasExact = hasExact || found.Total > 0 && !found.Loose
	}
	all.isLoose = !hasExact
	for frame, found := range byFrame {
		if hasExact && found.Loose {
			continue
		}
		all.Total += found.Total
		all.Visible += found.Visible
		all.Elements = append(all.Elements, InFrame(frame, found.Elements)...)
		for i := range min(len(found.Elements), len(found.Whereabouts)) {
			all.whereabouts[Ref(frame, found.Elements[i].Ref)] = found.Whereabouts[i]
		}
	}
	slices.SortStableFunc(all.Elements, func(a, b Element) int { return a.Frame - b.Frame })
	return all
}

// Resolve waits for the target to match, and fails unless it matches exactly one element.
func Resolve(ctx context.Context, tab *browser.Tab, text string) (element Element, err error) {
	t, err := Parse(text)
	if err != nil {
		return element, err
	}
	err = settle.Until(ctx, timeout(tab), func() (bool, error) {
		element, err = t.One(ctx, tab)
		return !fault.Is(err, fault.NotFound), err
	})
	return element, err
}

type wholeNamesKey struct{}

// WithWholeNames returns a context in which a name or text does not match an element that only contains it, so that
// a replay never takes "Delete all" for "Delete".
func WithWholeNames(ctx context.Context) context.Context {
	return context.WithValue(ctx, wholeNamesKey{}, true)
}

// Only is the target with those of its matches that have a property.
func (t Target) Only(narrowing wire.Narrowing) Target {
	t.Selector.Only = narrowing
	return t
}

// One is Resolve without the wait.
func (t Target) One(ctx context.Context, tab *browser.Tab) (Element, error) {
	matches, err := t.Find(ctx, tab)
	if err != nil {
		return Element{}, err
	}
	if matches.isLoose && matches.Total > 0 && ctx.Value(wholeNamesKey{}) != nil {
		return Element{}, fault.New(fault.NotFound, "nothing has the whole name in %s after %v, so nothing was done. These only contain it:\n%s",
			t, timeout(tab), matches.list())
	}
	return t.only(tab, matches)
}

func (t Target) only(tab *browser.Tab, matches Matches) (Element, error) {
	switch {
	case matches.Total == 0:
		return Element{}, fault.New(fault.NotFound, "nothing matches %s after %v.%s Look with browser_snapshot or browser_find.",
			t, timeout(tab), t.slashesAdvice())
	case matches.Total > 1:
		return Element{}, fault.New(fault.Ambiguous, "%s has %s. Use the ref of one:\n%s", t, reply.Count(matches.Total, "match"), matches.list())
	}
	return matches.Elements[0], nil
}

func (m Matches) list() string {
	var lines []string
	for _, element := range m.Elements[:min(len(m.Elements), maxCandidates)] {
		line := "- " + element.String()
		if element.Hidden {
			line += " [hidden]"
		}
		where := m.whereabouts[Ref(element.Frame, element.Ref)]
		line += describeWhereabouts(where)
		if where.Column != "" {
			line += " under " + reply.Quote(where.Column, 80)
		}
		lines = append(lines, line)
	}
	if rest := m.Total - len(lines); rest > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", rest))
	}
	return strings.Join(lines, "\n")
}

func describeWhereabouts(where wire.Whereabouts) string {
	text := reply.Quote(where.Text, 80)
	switch {
	case where.Text == "" && where.Role == "":
		return ""
	case where.Text == "":
		return " in " + where.Role
	case where.Role == "":
		return " after " + text
	case where.Role == "generic":
		return " in " + text
	}
	return " in " + where.Role + " " + text
}

func timeout(tab *browser.Tab) time.Duration { return timing.Ms(tab.Settings().ElementTimeoutMs) }
