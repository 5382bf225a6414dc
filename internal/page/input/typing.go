package input

import (
	"context"
	"strings"
	"time"
	"unicode"

	"offstage/internal/browser"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// Type focuses a field, types with the pause between keys, and returns what the field then holds. It returns nothing
// if the field did not take the focus.
func Type(ctx context.Context, tab *browser.Tab, frame int, typing wire.Typing, pause time.Duration) (*wire.Held, error) {
	device, err := For(ctx, tab, frame)
	if err != nil {
		return nil, err
	}
	if _, isSynthetic := device.(synthetic); isSynthetic && pause == 0 {
		return wire.Type.In(ctx, tab, frame, typing) // The same steps, in one trip to the page.
	}
	if took, err := wire.Focus.In(ctx, tab, frame, typing.Focusing); err != nil || !took {
		return nil, err
	}
	if typing.Text != nil {
		err = device.Insert(ctx, *typing.Text)
	} else {
		err = pace(ctx, device, typing.Keys, pause)
	}
	if err != nil {
		return nil, err
	}
	held, err := wire.ReadBack.In(ctx, tab, frame, typing.Expected)
	return &held, err
}

// pace inserts a line break or a tab, whose key would submit the field or leave it.
func pace(ctx context.Context, device Device, strokes []wire.Keystroke, pause time.Duration) (err error) {
	for _, stroke := range strokes {
		if strings.ContainsFunc(stroke.Text, unicode.IsControl) {
			err = device.Insert(ctx, stroke.Text)
		} else {
			err = device.Keys(ctx, stroke)
		}
		if err == nil {
			err = timing.Sleep(ctx, pause)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
