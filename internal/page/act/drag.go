package act

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/input"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

const (
	// nudge is past the distance at which pages and Chrome decide that a press is a drag.
	nudge = 12
	// dwell bounds each pause in a drag, in which a page may look for the item under the pointer on a timer.
	dwell = 700 * time.Millisecond
)

// Drag presses at one place and lets go at another, pausing where a page needs time to follow.
func Drag(ctx context.Context, tab *browser.Tab, from, to Place, touch bool) (*Report, error) {
	end, err := to.aim(ctx, tab, wire.Aiming{})
	if err != nil {
		return nil, err
	}
	start, err := from.aim(ctx, tab, wire.Aiming{Needs: []wire.Need{wire.Enabled, wire.Reachable}})
	if err != nil {
		return nil, err
	}
	if start.Frame != end.Frame && !tab.Info().Advanced {
		return nil, fault.New(fault.AdvancedModeRequired, "a drag from one frame to another needs a real pointer. "+
			"Turn it on with browser_advanced_mode.")
	}
	device, err := input.ForPress(ctx, tab, start.Frame)
	if err != nil {
		return nil, err
	}
	step := func(phase wire.Phase, at wire.Point) wire.PointerStep {
		return wire.PointerStep{Phase: phase, Point: at, Touch: touch}
	}

	send := func(watch *settle.Watch) (err error) {
		at := device.Point(start)
		move := func(points ...wire.Point) error {
			for _, at = range points {
				if err := device.Pointer(ctx, step(wire.PointerMove, at)); err != nil {
					return err
				}
			}
			return watch.Dwell(ctx, dwell)
		}
		if err := device.Pointer(ctx, step(wire.PointerMove, at), step(wire.PointerDown, at)); err != nil {
			return err
		}
		// Whatever happens, the button must not stay down.
		defer func() { err = cmp.Or(err, device.Pointer(ctx, step(wire.PointerUp, at))) }()
		goal := device.Point(end)
		if err := move(towards(at, goal, nudge/2), towards(at, goal, nudge)); err != nil {
			return err
		}
		// Aiming at the start may have scrolled the end away, and beginning the drag may have moved it.
		if to.Target != "" {
			if again, err := end.Aim(ctx, tab, wire.Aiming{}); err == nil {
				goal = device.Point(again)
			}
		}
		return move(towards(goal, at, 2), goal)
	}
	return perform(ctx, tab, action{
		frames:    []int{start.Frame, end.Frame},
		did:       fmt.Sprintf("Dragged %s to %s.", from.describe(start), to.describe(end)),
		send:      send,
		dragged:   target.Ref(start.Frame, start.Ref),
		ifNothing: nothingChanged(tab, ignoresSynthetic),
	})
}

// towards returns the point at a distance from one point in the direction of another, and never beyond it.
func towards(from, to wire.Point, distance float64) wire.Point {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if length <= distance {
		return to
	}
	return wire.Point{X: from.X + (to.X-from.X)*distance/length, Y: from.Y + (to.Y-from.Y)*distance/length}
}
