package input

import (
	"context"
	"strings"
	"unicode"

	"offstage/internal/browser"
	"offstage/internal/wire"
)

// Type focuses a field, types, and returns what the field then holds. It returns nothing if the field did not take the
// focus. pause, if set, runs after each key.
func Type(ctx context.Context, tab *browser.Tab, frame int, typing wire.Typing, pause func() error) (*wire.Held, error) {
	device, err := For(ctx, tab, frame)
	if err != nil {
		return nil, err
	}
	if _, isSynthetic := device.(synthetic); isSynthetic && pause == nil {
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

// pace inserts a line break or a tab that is given as a character, since its key would submit the field or leave it.
func pace(ctx context.Context, device Device, strokes []wire.Keystroke, pause func() error) (err error) {
	for _, stroke := range strokes {
		if strings.ContainsFunc(stroke.Key, unicode.IsControl) {
			err = device.Insert(ctx, stroke.Text)
		} else {
			err = device.Keys(ctx, stroke)
		}
		if err == nil && pause != nil {
			err = pause()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
