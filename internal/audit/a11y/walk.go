package a11y

import (
	"context"
	"slices"

	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/page/input"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// maxParts is how often Tab may stay on one element that has parts, or on none.
const maxParts = 12

// stop is a place that Tab reached.
type stop struct {
	wire.Stop
	frame int
	shown showing
	// isUnread is set for an iframe that has the focus, but would not say where.
	isUnread bool
}

func (s stop) is(other stop) bool { return s.frame == other.frame && s.Ref == other.Ref }

func (s stop) at(detail string) findings.Instance { return findings.AtRef(s.frame, s.Ref, detail) }

// tour is a walk through a page.
type tour struct {
	stops []stop
	// cycle is set if Tab came round to a stop again, and Escape did not help.
	cycle []stop
	// isCut is set if the walk ended at its limit, and isLost if the focus went nowhere and stayed there.
	isCut, isLost bool
}

type walker struct {
	tab  *browser.Tab
	keys input.Device
	tour
}

// Keyboard presses Tab through the page, and then Shift+Tab back. It puts the focus and the scrolling back.
func Keyboard(ctx context.Context, tab *browser.Tab, scope wire.AuditScope, limit Limit) (*findings.Report, error) {
	keys, err := input.Trusted(ctx, tab)
	if err != nil {
		return nil, err
	}
	if _, err := wire.BeginWalk.In(ctx, tab, wire.MainFrame, scope); err != nil {
		return nil, err
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), frameTime)
		defer cancel()
		_, _ = wire.EndWalk.In(ctx, tab, wire.MainFrame, wire.None{}) // The page may have gone.
	}()
	w := &walker{tab: tab, keys: keys}
	if err := w.forwards(ctx, limit.or(DefaultStops)); err != nil {
		return nil, err
	}
	if w.cycle == nil && !w.isLost {
		if err := w.backwards(ctx); err != nil {
			return nil, err
		}
	}
	report := w.check(limit, len(scope.Include) > 0)
	return report, report.Cite(ctx, tab)
}

func (w *walker) forwards(ctx context.Context, limit int) error {
	// escapedAt is how many stops there were when Escape was last tried. spare bounds the presses that find none.
	escapedAt, spare := -1, maxParts
	for {
		here, err := w.press(ctx, "Tab")
		if err != nil {
			return err
		}
		earlier := slices.IndexFunc(w.stops, here.is)
		switch {
		case here.Edge == "end":
			return nil
		case here.Ref != 0 && earlier < 0 && len(w.stops) == limit:
			w.isCut = true
			return nil
		case here.Ref != 0 && earlier < 0:
			reply.Progress(ctx, len(w.stops), limit, "pressing Tab")
			if here.shown, err = showingOf(ctx, w.tab, here); err != nil {
				return err
			}
			w.stops, spare = append(w.stops, here), maxParts
			if here.isUnread {
				spare = limit
			}
		case spare > 0 && (here.Ref == 0 || escapedAt == len(w.stops) || here.Parts && earlier == len(w.stops)-1):
			spare--
		case here.Ref == 0:
			w.isLost = true
			return nil
		// Escape would close a dialog, and leave the focus where it could pass for the end of the page.
		case escapedAt == len(w.stops) || here.InDialog:
			w.cycle = w.cycleFrom(ctx, here)
			return nil
		default:
			// An editor that takes Tab for itself is no trap if Escape lets go. One more round shows whether it did.
			escapedAt, spare = len(w.stops), len(w.stops)-earlier
			if _, err := w.press(ctx, "Escape"); err != nil {
				return err
			}
		}
	}
}

// cycleFrom goes round once more, to learn which stops hold the focus.
func (w *walker) cycleFrom(ctx context.Context, first stop) []stop {
	cycle := []stop{first}
	for range w.stops {
		next, err := w.press(ctx, "Tab")
		if err != nil || next.Ref == 0 || slices.ContainsFunc(cycle, next.is) {
			break
		}
		cycle = append(cycle, next)
	}
	return cycle
}

// backwards looks only for covers: a sticky header hides the focus on the way up, not on the way down.
func (w *walker) backwards(ctx context.Context) error {
	for range len(w.stops) + maxParts {
		here, err := w.press(ctx, "Shift+Tab")
		if err != nil || here.Edge == "start" {
			return err
		}
		if i := slices.IndexFunc(w.stops, here.is); i >= 0 && here.Cover != "" {
			w.stops[i].Cover = here.Cover
		}
	}
	return nil
}

// press presses a key, and follows the focus down through the frames.
func (w *walker) press(ctx context.Context, key string) (here stop, err error) {
	stroke, err := input.ParseKey(key)
	if err == nil {
		err = w.keys.Keys(ctx, stroke)
	}
	if err == nil {
		here.Stop, err = w.focusIn(ctx, wire.MainFrame)
	}
	for err == nil && here.IsFrame {
		limited, cancel := context.WithTimeout(ctx, frameTime)
		var inner wire.Stop
		if here.isUnread = here.Inner == 0; !here.isUnread {
			var silence error
			inner, silence = w.focusIn(limited, here.Inner)
			here.isUnread = silence != nil
		}
		if cancel(); inner.Ref == 0 {
			break
		}
		inner.OutOfScope, inner.InDialog, inner.InMenu = here.OutOfScope, inner.InDialog || here.InDialog, here.InMenu
		here = stop{Stop: inner, frame: here.Inner}
	}
	return here, err
}

// focusIn has the frames introduced when it meets a new one, which may have loaded only as the focus came near.
func (w *walker) focusIn(ctx context.Context, frame int) (wire.Stop, error) {
	here, err := wire.FocusStop.In(ctx, w.tab, frame, wire.None{})
	if err != nil || !here.IsFrame || here.Inner != 0 {
		return here, err
	}
	if _, err := wire.ListFrames.On(ctx, w.tab, wire.None{}); err != nil {
		return here, err
	}
	return wire.FocusStop.In(ctx, w.tab, frame, wire.None{})
}
