package input

import (
	"context"
	"math"
	"runtime"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	protocol "github.com/chromedp/cdproto/input"

	"offstage/internal/browser"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// The protocol's name and bit for each MouseEvent.button.
var (
	buttonNames = []protocol.MouseButton{"left", "middle", "right"}
	buttonBits  = []int64{1, 4, 2}
)

// dragJump is more than the last small step of a drag, in pixels.
const dragJump = 8

// trusted sends input through the debugger. Chrome routes it to the frame under the pointer, or the focused one.
type trusted struct {
	debugger *browser.Debugger
	fallback Device

	pressed *wire.PointerStep
	// drags yields the data of an HTML drag that the page begins. Left alone, Chrome would hand it to the OS.
	drags     <-chan wire.Raw
	stopDrags func()
	drag      *protocol.DragData
	dragAt    wire.Point
}

// IsSynthetic tells whether the device's input is made in the page, and so is not routed by Chrome.
func IsSynthetic(device Device) bool {
	_, isTrusted := device.(*trusted)
	return !isTrusted
}

func (*trusted) Point(spot target.Spot) wire.Point { return spot.Top }

func (t *trusted) Pointer(ctx context.Context, steps ...wire.PointerStep) error {
	for _, step := range steps {
		send := t.mouse
		if step.Touch {
			send = t.finger
		}
		if err := send(ctx, step); err != nil {
			return err
		}
		switch step.Phase {
		case wire.PointerDown:
			t.pressed = &step
		case wire.PointerUp:
			t.pressed = nil
		}
	}
	return nil
}

func (t *trusted) mouse(ctx context.Context, step wire.PointerStep) error {
	isDragging := t.pressed != nil && step.Phase == wire.PointerMove
	if isDragging && t.drags == nil {
		t.drags, t.stopDrags = t.debugger.Subscribe(protocol.DragIntercepted.Method)
		if err := t.intercept(ctx, true); err != nil {
			return err
		}
	}
	if t.drags != nil {
		if step.Phase == wire.PointerUp {
			defer t.endDrag(ctx)
		}
		if handled, err := t.continueDrag(ctx, step); handled {
			return err
		}
	}

	params := protocol.DispatchMouseEventParams{Type: "mouseMoved", X: step.Point.X, Y: step.Point.Y, Modifiers: int64(step.Modifiers)}
	switch {
	case isDragging:
		params.Button, params.Buttons = buttonNames[t.pressed.Button], buttonBits[t.pressed.Button]
	case step.Phase == wire.PointerDown:
		params.Type, params.Button, params.Buttons = "mousePressed", buttonNames[step.Button], buttonBits[step.Button]
	case step.Phase == wire.PointerUp:
		params.Type, params.Button = "mouseReleased", buttonNames[step.Button]
	}
	if step.Phase != wire.PointerMove {
		params.ClickCount = int64(max(step.Count, 1))
	}
	_, err := cdp.Call(ctx, t.debugger, protocol.DispatchMouseEvent, params)
	return err
}

// continueDrag sends the step as part of an HTML drag, if the page has begun one.
func (t *trusted) continueDrag(ctx context.Context, step wire.PointerStep) (handled bool, err error) {
	kinds := []protocol.DispatchDragEventType{"dragOver"}
	if t.drag == nil {
		var begun protocol.EventDragIntercepted
		if len(t.drags) == 0 || wire.Unmarshal(<-t.drags, &begun) != nil {
			return false, nil
		}
		t.drag, kinds = begun.Data, []protocol.DispatchDragEventType{"dragEnter", "dragOver"}
	}
	// A frame in another process knows nothing of a drag until it is entered, and only a jump can have reached one.
	if len(kinds) == 1 && math.Hypot(step.Point.X-t.dragAt.X, step.Point.Y-t.dragAt.Y) > dragJump {
		kinds = []protocol.DispatchDragEventType{"dragEnter", "dragOver"}
	}
	t.dragAt = step.Point
	if step.Phase == wire.PointerUp {
		kinds = append(kinds, "drop")
	}
	for _, kind := range kinds {
		params := protocol.DispatchDragEventParams{Type: kind, X: step.Point.X, Y: step.Point.Y, Data: t.drag}
		if _, err := cdp.Call(ctx, t.debugger, protocol.DispatchDragEvent, params); err != nil {
			return true, err
		}
	}
	return true, nil
}

func (t *trusted) endDrag(ctx context.Context) {
	t.stopDrags()
	t.drags, t.drag = nil, nil
	_ = t.intercept(ctx, false) // It ends with the lease in any case.
}

func (t *trusted) intercept(ctx context.Context, enabled bool) error {
	_, err := cdp.Call(ctx, t.debugger, protocol.SetInterceptDrags, protocol.SetInterceptDragsParams{Enabled: enabled})
	return err
}

func (t *trusted) finger(ctx context.Context, step wire.PointerStep) error {
	params := protocol.DispatchTouchEventParams{
		Type:        "touchStart",
		TouchPoints: []*protocol.TouchPoint{{X: step.Point.X, Y: step.Point.Y}},
		Modifiers:   int64(step.Modifiers),
	}
	switch {
	case step.Phase == wire.PointerUp:
		params.Type, params.TouchPoints = "touchEnd", nil
	case step.Phase == wire.PointerMove && t.pressed == nil:
		return nil // A finger does not hover.
	case step.Phase == wire.PointerMove:
		params.Type = "touchMove"
	}
	_, err := cdp.Call(ctx, t.debugger, protocol.DispatchTouchEvent, params)
	return err
}

func (t *trusted) Keys(ctx context.Context, strokes ...wire.Keystroke) error {
	for _, stroke := range strokes {
		// A trusted key would reach the person's clipboard.
		if stroke.Command != "" {
			if err := t.fallback.Keys(ctx, stroke); err != nil {
				return err
			}
			continue
		}
		up := protocol.DispatchKeyEventParams{
			Type: "keyUp", Key: stroke.Key, Code: stroke.Code, WindowsVirtualKeyCode: int64(stroke.KeyCode), Modifiers: int64(stroke.Modifiers),
		}
		down := up
		down.Type, down.Text = "keyDown", stroke.Text
		down.Commands = editingCommands(runtime.GOOS, stroke)
		for _, params := range []protocol.DispatchKeyEventParams{down, up} {
			if _, err := cdp.Call(ctx, t.debugger, protocol.DispatchKeyEvent, params); err != nil {
				return err
			}
		}
	}
	return nil
}

// Insert leaves several lines to the synthetic device, whose paste editors take without indenting it.
func (t *trusted) Insert(ctx context.Context, text string) error {
	if text == "" || strings.Contains(text, "\n") {
		return t.fallback.Insert(ctx, text)
	}
	_, err := cdp.Call(ctx, t.debugger, protocol.InsertText, protocol.InsertTextParams{Text: text})
	return err
}
