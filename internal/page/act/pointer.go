package act

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/input"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const ignoresSynthetic = "the page may ignore synthetic input"

// Place is a target, or else a point of the viewport.
type Place struct {
	Target string
	Point  wire.Point
}

var pointPattern = regexp.MustCompile(`^\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)\s*$`)

// ParsePlace reads "x,y" as a point, and anything else as a target.
func ParsePlace(text string) (place Place) {
	match := pointPattern.FindStringSubmatch(text)
	if match == nil {
		return Place{Target: cmp.Or(text, " ")} // An empty target is refused, where an empty Place is the corner.
	}
	place.Point.X, _ = strconv.ParseFloat(match[1], 64)
	place.Point.Y, _ = strconv.ParseFloat(match[2], 64)
	return place
}

func (p Place) aim(ctx context.Context, tab *browser.Tab, aiming wire.Aiming) (target.Spot, error) {
	if p.Target == "" {
		return target.At(ctx, tab, p.Point)
	}
	return target.Aim(ctx, tab, p.Target, aiming)
}

func (p Place) describe(spot target.Spot) string {
	switch {
	case p.Target == "":
		return fmt.Sprintf("%v,%v, on %s", p.Point.X, p.Point.Y, spot.Element)
	case spot.On != nil:
		return fmt.Sprintf("%s, on %s", spot.Element, spot.On)
	}
	return spot.String()
}

// Clicking is how to click. The zero value is one plain click in the middle.
type Clicking struct {
	// Button is numbered as in MouseEvent.button.
	Button    int
	Count     int
	Modifiers wire.Modifiers
	Position  *wire.Point
	// Force skips the checks and sends the events to the element, whatever covers it.
	Force   bool
	Outside bool
	Tap     bool

	isAtPoint bool
}

func (c Clicking) aiming() wire.Aiming {
	return wire.Aiming{Needs: []wire.Need{wire.Enabled, wire.Reachable}, Position: c.Position, Force: c.Force, Outside: c.Outside}
}

// Click clicks or taps.
func Click(ctx context.Context, tab *browser.Tab, place Place, how Clicking) (*Report, error) {
	how.isAtPoint = place.Target == ""
	var ordinary []wire.Control
	if !how.Force && !how.Outside {
		ordinary = []wire.Control{wire.NoControl, wire.Toggle}
	}
	return aimAndDo(ctx, tab, place, how.aiming(), ordinary, func(at *aim) (*Report, error) { return clickAt(ctx, tab, place, at, how) })
}

func (c Clicking) verb() string {
	switch {
	case c.Outside:
		return "Clicked outside"
	case c.Tap:
		return "Tapped"
	case c.Button == 2:
		return "Right-clicked"
	case c.Count == 3:
		return "Triple-clicked"
	case c.Count == 2:
		return "Double-clicked"
	}
	return "Clicked"
}

func clickAt(ctx context.Context, tab *browser.Tab, place Place, at *aim, how Clicking) (*Report, error) {
	spot := &at.Spot
	switch {
	case how.Outside:
	case spot.Control == wire.Option:
		return fillOne(ctx, tab, at, []string{"true"}, Typing{})
	case spot.Control == wire.Select:
		return nil, fault.New(fault.NotActionable, "%s opens a list outside the page. Choose its option with browser_fill_form.", spot)
	}

	a := action{frames: []int{spot.Frame}, at: at}
	if tab.Info().Advanced {
		a.send = func(*settle.Watch) error { return click(ctx, tab, *spot, how) }
	} else {
		clicked := wire.Click.Later(spot.Frame, how.steps(*spot, spot.Local))
		a.input = clicked.Pending
		a.took = func() error {
			refused, err := clicked.Get()
			return cmp.Or(err, how.refusal(ctx, tab, *spot, refused))
		}
	}
	a.verify = func(report *Report, outcome settle.Outcome) error {
		report.Did = fmt.Sprintf("%s %s.", how.verb(), place.describe(*spot))
		if how.Button == 0 && !outcome.Clicked && !outcome.Noticed && outcome.Stopped == nil {
			report.warn("The page changed under the pointer or stopped the press, so no click event followed.")
		}
		if how.Count > 1 || how.Modifiers&wire.Shift != 0 {
			report.tellSelection(ctx, tab, spot.Frame)
		}
		now := report.Changes.Focus
		isInField := now != nil && now.Ref != spot.Ref && now.Control != "" && spot.Control == ""
		if isInField && !outcome.Reacted && !how.Outside {
			report.tellFocus(*now)
		}
		return nil
	}
	// Taking the focus is all that a click does to a field.
	if how.Outside || spot.Control != wire.TextField && spot.Control != wire.Editor {
		a.ifNothing = nothingChanged(tab, ignoresSynthetic)
	}
	return perform(ctx, tab, a)
}

func (r *Report) tellSelection(ctx context.Context, tab *browser.Tab, frame int) {
	selected, _ := wire.SelectedText.In(ctx, tab, frame, wire.None{}) // A page that has moved on has none.
	if selected = strings.TrimSpace(selected); selected != "" {
		r.Did += " Selected " + reply.Quote(redact.Text(selected), 100) + "."
		r.Reacted = true
	}
}

// steps are those of a click at a point of the spot.
func (c Clicking) steps(spot target.Spot, at wire.Point) wire.Clicking {
	step := wire.PointerStep{Phase: wire.PointerMove, Point: at, Modifiers: c.Modifiers, Touch: c.Tap}
	if c.isForced() {
		step.Ref = spot.Ref
	}
	clicking := wire.Clicking{Arrival: step}
	for count := 1; count <= max(c.Count, 1); count++ {
		for _, phase := range []wire.Phase{wire.PointerDown, wire.PointerUp} {
			step.Phase, step.Button, step.Count = phase, c.Button, count
			clicking.Presses = append(clicking.Presses, step)
		}
	}
	if !c.Force && !c.Outside && !c.isAtPoint {
		clicking.Aiming = new(c.aiming())
		clicking.Aiming.Ref = spot.Ref
	}
	if spot.On != nil {
		clicking.Inner = spot.On.Ref
	}
	return clicking
}

func (c Clicking) isForced() bool { return c.Force && !c.Outside }

// refusal words why the page did not press, if it did not.
func (c Clicking) refusal(ctx context.Context, tab *browser.Tab, spot target.Spot, refused *wire.Aimed) error {
	if refused == nil {
		return nil
	}
	now, err := spot.SpotOf(ctx, tab, c.aiming(), *refused)
	return cmp.Or(err, intruder(spot, now))
}

// intruder fails if the pointer's arrival has put something else under it, such as a row's Delete button.
func intruder(before, now target.Spot) error {
	if now.On == nil || before.On != nil && before.On.Ref == now.On.Ref {
		return nil
	}
	return fault.New(fault.NotActionable,
		"%s appeared under the pointer and would take the click on %s. Click that, or give a position.", now.On, before)
}

// click is for a click among other input, and for advanced mode.
func click(ctx context.Context, tab *browser.Tab, spot target.Spot, how Clicking) error {
	// A trusted click would land on whatever covers a forced target. On Linux, a trusted middle click pastes what the
	// person last selected.
	if !tab.Info().Advanced || how.isForced() || how.Button == 1 {
		return clickSynthetically(ctx, tab, spot, how)
	}
	device, err := input.ForPress(ctx, tab, spot.Frame)
	if err != nil {
		return err
	}
	clicking := how.steps(spot, device.Point(spot))
	hasPointer, err := arrive(ctx, tab, device, spot.Frame, clicking.Arrival)
	if err != nil {
		return err
	}
	if !hasPointer {
		reply.Note(ctx, "The press was synthetic: Chrome did not give the trusted pointer to this frame. If it must be trusted, show the tab first.")
		return clickSynthetically(ctx, tab, spot, how)
	}
	if clicking.Aiming == nil {
		return device.Pointer(ctx, clicking.Presses...)
	}
	now, err := spot.Aim(ctx, tab, how.aiming())
	if err := cmp.Or(err, intruder(spot, now)); err != nil {
		return err
	}
	if device.Point(now) == device.Point(spot) {
		return device.Pointer(ctx, clicking.Presses...)
	}
	moved := how.steps(spot, device.Point(now))
	return device.Pointer(ctx, append([]wire.PointerStep{moved.Arrival}, moved.Presses...)...)
}

func clickSynthetically(ctx context.Context, tab *browser.Tab, spot target.Spot, how Clicking) error {
	refused, err := wire.Click.In(ctx, tab, spot.Frame, how.steps(spot, spot.Local))
	return cmp.Or(err, how.refusal(ctx, tab, spot, refused))
}

// arrive moves the trusted pointer, and tells whether the frame has it. In a tab that it has just woken, Chrome now and
// then gives a cross-site frame's input to the iframe element around it, and goes on doing so.
func arrive(ctx context.Context, tab *browser.Tab, device input.Device, frame int, move wire.PointerStep) (hasPointer bool, err error) {
	const tries = 2
	for range tries {
		if err := device.Pointer(ctx, move); err != nil || frame == wire.MainFrame || move.Touch || input.IsSynthetic(device) {
			return true, err
		}
		if hasPointer, err = wire.HasPointer.In(ctx, tab, frame, wire.None{}); err != nil || hasPointer {
			break
		}
	}
	return hasPointer, err
}

// Hover moves the pointer over a place.
func Hover(ctx context.Context, tab *browser.Tab, place Place) (*Report, error) {
	spot, err := place.aim(ctx, tab, wire.Aiming{Needs: []wire.Need{wire.Reachable}})
	if err != nil {
		return nil, err
	}
	device, err := input.For(ctx, tab, spot.Frame)
	if err != nil {
		return nil, err
	}
	return perform(ctx, tab, action{
		frames:     []int{spot.Frame},
		did:        "Hovered over " + place.describe(spot) + ".",
		ifNothing:  nothingChanged(tab, "note that some :hover styles answer only to a real pointer"),
		showsHover: true,
		send: func(*settle.Watch) error {
			return device.Pointer(ctx, wire.PointerStep{Phase: wire.PointerMove, Point: device.Point(spot), ShowsHover: true})
		},
	})
}
