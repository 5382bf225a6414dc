package target

import (
	"context"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/wire"
)

// Spot is a point on an element, in view in every frame up to the top.
type Spot struct {
	Element
	// Local is in the element's own frame, and Top in the tab's viewport.
	Local, Top wire.Point
	// On is what lies at the point if that is not the element: something beside it, or a control that fills it.
	On *Element
}

// Aim waits until the target matches one element and that element passes the checks. The Ref of aiming is ignored.
func Aim(ctx context.Context, tab *browser.Tab, text string, aiming wire.Aiming) (spot Spot, err error) {
	t, err := Parse(text)
	if err != nil {
		return spot, err
	}
	err = settle.Until(ctx, timeout(tab), func() (bool, error) {
		spot, err = t.aim(ctx, tab, aiming)
		// What a selector found may be replaced before it is aimed at. A ref's element cannot come back.
		isPassing := fault.Is(err, fault.NotFound, fault.NotActionable) || fault.Is(err, fault.StaleRef) && t.Selector.Ref == 0
		return !isPassing, err
	})
	return spot, err
}

// TopRef returns the target's number if it is a ref in the top frame that no observer is to be told of, and otherwise 0.
func TopRef(ctx context.Context, text string) int {
	t, err := Parse(text)
	if err != nil || !t.isRef() || t.Frame != wire.MainFrame || observerOf(ctx) != nil {
		return 0
	}
	return t.Selector.Ref
}

// aim takes one trip, unless an observer is to be told of the element first.
func (t Target) aim(ctx context.Context, tab *browser.Tab, aiming wire.Aiming) (Spot, error) {
	if observerOf(ctx) != nil {
		element, err := t.One(ctx, tab)
		if err != nil {
			return Spot{}, err
		}
		return element.Aim(ctx, tab, aiming)
	}
	if t.isRef() {
		spot, err := Element{t.Frame, wire.Element{Ref: t.Selector.Ref}}.Aim(ctx, tab, aiming)
		return spot, t.nameIfStale(err)
	}
	matches, err := t.find(ctx, tab, &aiming)
	if err != nil {
		return Spot{}, err
	}
	element, err := t.only(tab, matches)
	switch {
	case err != nil:
		return Spot{}, err
	case matches.aimed == nil:
		return element.Aim(ctx, tab, aiming)
	}
	return element.SpotOf(ctx, tab, aiming, *matches.aimed)
}

// Aim checks the element once, and does not wait.
func (e Element) Aim(ctx context.Context, tab *browser.Tab, aiming wire.Aiming) (Spot, error) {
	aiming.Ref = e.Ref
	aimed, err := wire.Aim.In(ctx, tab, e.Frame, aiming)
	if err != nil {
		return Spot{Element: e}, err
	}
	return e.SpotOf(ctx, tab, aiming, aimed)
}

// SpotOf finishes the aiming that the element's own frame has done, through the frames above it.
func (e Element) SpotOf(ctx context.Context, tab *browser.Tab, aiming wire.Aiming, aimed wire.Aimed) (Spot, error) {
	e.Element = aimed.Subject
	spot := Spot{Element: e, Local: aimed.Point, Top: aimed.Point}
	if aimed.Obstacle != "" {
		return spot, e.refusal(e.Frame, aimed)
	}
	if aimed.Other != nil {
		spot.On = &Element{e.Frame, *aimed.Other}
	}
	if e.Frame == wire.MainFrame {
		return spot, nil
	}

	frames, err := wire.ListFrames.On(ctx, tab, wire.None{})
	if err != nil {
		return spot, err
	}
	parents := map[int]int{}
	for _, frame := range frames {
		parents[frame.Frame] = frame.Parent
	}
	for frame := e.Frame; frame != wire.MainFrame; frame = parents[frame] {
		lifted, err := wire.Lift.In(ctx, tab, parents[frame], wire.FramePoint{Frame: frame, Point: spot.Top})
		if err != nil {
			return spot, err
		}
		if lifted.Obstacle != "" && !aiming.Force {
			return spot, e.refusal(parents[frame], lifted)
		}
		spot.Top = lifted.Point
	}
	return spot, nil
}

// ObstacleError is why an element cannot be acted on.
type ObstacleError struct {
	Obstacle wire.Obstacle
	// Cover is set for wire.Covered.
	Cover *Element

	failure error
}

func (e *ObstacleError) Error() string { return e.failure.Error() }
func (e *ObstacleError) Unwrap() error { return e.failure }

// Cause ends a sentence about the element. It names no ref, and gives no advice.
func (e *ObstacleError) Cause() string {
	cause := obstacles[e.Obstacle].cause
	if e.Cover != nil {
		cover := *e.Cover
		cover.Ref = 0
		cause += " " + cover.String()
	}
	return cause
}

var obstacles = map[wire.Obstacle]struct{ cause, advice string }{
	wire.Hidden:     {"is not visible", "Open or reveal whatever holds it first, or hover there."},
	wire.Disabled:   {"is disabled", "Do what the page needs first; a snapshot may show what that is."},
	wire.ReadOnly:   {"is read-only", "If it opens a picker, click it instead."},
	wire.Inert:      {"is inert, as behind an open dialog", "Close that first."},
	wire.Moving:     {"is still moving", "Wait for it to stop, or pass force."},
	wire.Covered:    {"is covered by", "Close that first, or pass force."},
	wire.OffScreen:  {"cannot be scrolled into view", "Open whatever holds it first, or pass force."},
	wire.Surrounded: {"has no safe place around it to click", "Try browser_press_key with Escape."},
}

// refusal words an obstacle that was met in the given frame.
func (e Element) refusal(frame int, aimed wire.Aimed) error {
	refusal, words := &ObstacleError{Obstacle: aimed.Obstacle}, obstacles[aimed.Obstacle]
	if aimed.Obstacle == wire.Covered {
		refusal.Cover = &Element{frame, *aimed.Other}
		words.cause += " " + refusal.Cover.String()
	}
	refusal.failure = fault.New(fault.NotActionable, "%s %s. %s", e, words.cause, words.advice)
	return refusal
}

// At returns what lies under a point of the tab's viewport, through any frames.
func At(ctx context.Context, tab *browser.Tab, point wire.Point) (Spot, error) {
	spot, err := descend(ctx, tab, point, func(at wire.FramePoint) (wire.Hit, error) {
		return wire.At.In(ctx, tab, at.Frame, at.Point)
	})
	if err == nil && spot.Ref == 0 {
		err = fault.New(fault.BadArgs, "%v,%v is outside the viewport. Coordinates are its CSS pixels; scroll first.", point.X, point.Y)
	}
	return spot, err
}

// Focused returns the element that has the focus, through any frames.
func Focused(ctx context.Context, tab *browser.Tab) (Element, error) {
	spot, err := descend(ctx, tab, wire.Point{}, func(at wire.FramePoint) (wire.Hit, error) {
		return wire.Focused.In(ctx, tab, at.Frame, wire.None{})
	})
	return spot.Element, err
}

func descend(ctx context.Context, tab *browser.Tab, top wire.Point, ask func(wire.FramePoint) (wire.Hit, error)) (Spot, error) {
	if _, err := wire.ListFrames.On(ctx, tab, wire.None{}); err != nil {
		return Spot{}, err
	}
	for at := (wire.FramePoint{Point: top}); ; {
		hit, err := ask(at)
		if err != nil || hit.Element == nil {
			return Spot{}, err
		}
		if hit.Inner == nil {
			return Spot{Element: Element{at.Frame, *hit.Element}, Local: at.Point, Top: top}, nil
		}
		at = *hit.Inner
	}
}
