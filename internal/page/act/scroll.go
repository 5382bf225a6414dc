package act

import (
	"context"
	"fmt"
	"math"

	"offstage/internal/browser"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

const (
	// screenful leaves a little of the last screen in view, so that nothing passes unseen under a sticky header.
	screenful = 0.85
	allTheWay = 1e5
)

var directions = map[string]wire.Scrolling{
	"up": {Pages: -screenful}, "down": {Pages: screenful}, "top": {Pages: -allTheWay}, "bottom": {Pages: allTheWay},
	"left": {Pages: -screenful, Sideways: true}, "right": {Pages: screenful, Sideways: true},
}

// Reveal scrolls an element into view.
func Reveal(ctx context.Context, tab *browser.Tab, text string) (*Report, error) {
	element, err := target.Resolve(ctx, tab, text)
	if err != nil {
		return nil, err
	}
	return perform(ctx, tab, action{
		frames: []int{element.Frame},
		did:    element.String() + " is in view.",
		send: func(*settle.Watch) error {
			_, err := element.Aim(ctx, tab, wire.Aiming{Needs: []wire.Need{wire.InView}})
			return err
		},
	})
}

// Scroll moves the scroller around an element, or for nil the page's main one, in a direction or else by pixels.
func Scroll(ctx context.Context, tab *browser.Tab, within *target.Element, direction string, by wire.Point) (*Report, error) {
	scrolling, ok := directions[direction]
	if !ok {
		scrolling = wire.Scrolling{By: by, Sideways: math.Abs(by.X) > math.Abs(by.Y)}
	}
	frame := wire.MainFrame
	switch {
	case within == nil:
		// A frame is known by its number only once it has been listed.
		if _, err := wire.ListFrames.On(ctx, tab, wire.None{}); err != nil {
			return nil, err
		}
	case within.Inner != 0:
		frame = within.Inner
	default:
		frame, scrolling.Ref = within.Frame, within.Ref
	}

	var scrolled wire.Scrolled
	return perform(ctx, tab, action{
		frames: []int{frame},
		send: func(watch *settle.Watch) (err error) {
			for {
				if scrolled, err = wire.Scroll.In(ctx, tab, frame, scrolling); err != nil || scrolled.Inner == 0 {
					return err
				}
				frame = scrolled.Inner
				if err := watch.Add(ctx, frame); err != nil {
					return err
				}
			}
		},
		verify: func(report *Report, outcome settle.Outcome) error {
			// A passive listener cannot prevent the wheel, and may still act on it.
			if scrolled.Wheeled || !scrolled.Moved && outcome.Reacted && !report.Changes.IsEmpty() {
				report.Did = describeWheel(within, outcome.Reacted)
				return nil
			}
			// A feed that has grown since is no longer at its end.
			measure := wire.Scrolling{Sideways: scrolling.Sideways}
			if scrolled.Scroller != nil {
				measure.Ref = scrolled.Scroller.Ref
			}
			if now, err := wire.Scroll.In(ctx, tab, frame, measure); err == nil {
				scrolled.At, scrolled.Max = now.At, now.Max
			}
			report.Did = describeScroll(frame, scrolled, scrolling.Sideways)
			return nil
		},
	})
}

func describeWheel(over *target.Element, hasReacted bool) string {
	did := "Turned the wheel over the page"
	if over != nil {
		unnamed := *over
		unnamed.Name = ""
		did = "Turned the wheel over " + unnamed.String()
	}
	if !hasReacted {
		return did + ", which takes it for itself. Nothing in the page's content changed, so it may be at its end."
	}
	return did + ", which takes it for itself, so its position is not known."
}

func describeScroll(frame int, scrolled wire.Scrolled, sideways bool) string {
	subject := "the page"
	if frame != wire.MainFrame {
		subject = "the frame's page"
	}
	if scrolled.Scroller != nil {
		scrolled.Scroller.Name = "" // Its text says nothing about which scroller it is.
		subject = target.Element{Frame: frame, Element: *scrolled.Scroller}.String()
	}
	at, limit, start, end := scrolled.At.Y, scrolled.Max.Y, "top", "bottom"
	if sideways {
		at, limit, start, end = scrolled.At.X, scrolled.Max.X, "left end", "right end"
	}
	where := fmt.Sprintf("%.0f of %.0f px", at, limit)
	switch {
	case limit < 1:
		return "Nothing scrolls that way in " + subject + "."
	case at < 1:
		where += ", the " + start
	case at > limit-1:
		where += ", the " + end
	}
	if !scrolled.Moved {
		return fmt.Sprintf("Did not move: %s is at %s.", subject, where)
	}
	return fmt.Sprintf("Scrolled %s to %s.", subject, where)
}
