// Package input is a mouse and keyboard for a tab: synthetic events by default, and trusted ones in advanced mode.
package input

import (
	"context"

	"offstage/internal/browser"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Device gives input to one frame.
type Device interface {
	// Point is the spot in the coordinates that Pointer takes.
	Point(target.Spot) wire.Point
	Pointer(context.Context, ...wire.PointerStep) error
	Keys(context.Context, ...wire.Keystroke) error
	// Insert replaces the selection with text in one edit.
	Insert(context.Context, string) error
}

// For returns the device that the tab's mode calls for.
func For(ctx context.Context, tab *browser.Tab, frame int) (Device, error) {
	if !tab.Info().Advanced {
		return Synthetic(tab, frame), nil
	}
	debugger, err := tab.Advanced(ctx, "trusted input")
	if err != nil {
		return nil, err
	}
	if frame != wire.MainFrame {
		// Chrome finds the frame under a point in what it last drew, which must show any scrolling that aiming did.
		_, err = wire.Paint.In(ctx, tab, wire.MainFrame, wire.None{})
	}
	return &trusted{debugger: debugger, fallback: Synthetic(tab, frame)}, err
}

// ForPress is For, for input that presses a button. A trusted press in a window's active tab gives that window the
// focus, so where it does not have it the press is synthetic.
func ForPress(ctx context.Context, tab *browser.Tab, frame int) (Device, error) {
	if info := tab.Info(); info.Advanced && info.Behind && !tab.Browser().Private {
		reply.Note(ctx, "The press was synthetic: a trusted one would have raised this tab's window. If it must be trusted, show the tab first.")
		return Synthetic(tab, frame), nil
	}
	return For(ctx, tab, frame)
}

// Trusted returns the debugger's device for a scratch tab, which has the debugger whatever the agent's mode.
func Trusted(ctx context.Context, scratch *browser.Tab) (Device, error) {
	debugger, err := scratch.Wake(ctx, browser.Draw)
	return &trusted{debugger: debugger, fallback: Synthetic(scratch, wire.MainFrame)}, err
}

// Synthetic returns the device that needs no debugger.
func Synthetic(tab *browser.Tab, frame int) Device { return synthetic{tab, frame} }

type synthetic struct {
	tab   *browser.Tab
	frame int
}

func (synthetic) Point(spot target.Spot) wire.Point { return spot.Local }

func (s synthetic) Pointer(ctx context.Context, steps ...wire.PointerStep) error {
	_, err := wire.MovePointer.In(ctx, s.tab, s.frame, steps)
	return err
}

func (s synthetic) Keys(ctx context.Context, strokes ...wire.Keystroke) error {
	_, err := wire.PressKeys.In(ctx, s.tab, s.frame, strokes)
	return err
}

func (s synthetic) Insert(ctx context.Context, text string) error {
	_, err := wire.InsertText.In(ctx, s.tab, s.frame, text)
	return err
}
