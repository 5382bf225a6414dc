package target

import (
	"context"

	"offstage/internal/browser"
	"offstage/internal/wire"
)

// Observer is told of each target that matches one element, before anything is done to that element.
type Observer func(ctx context.Context, tab *browser.Tab, text string, element Element)

type observerKey struct{}

// WithObserver returns a context whose lookups tell the observer, which may be nil.
func WithObserver(ctx context.Context, observer Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, observer)
}

func observerOf(ctx context.Context) Observer {
	observer, _ := ctx.Value(observerKey{}).(Observer)
	return observer
}

// Find looks once, and does not wait.
func (t Target) Find(ctx context.Context, tab *browser.Tab) (Matches, error) {
	matches, err := t.find(ctx, tab, nil)
	if observer := observerOf(ctx); observer != nil && err == nil && matches.Total == 1 {
		observer(WithObserver(ctx, nil), tab, t.source, matches.Elements[0])
	}
	return matches, err
}

// Durable returns a target that matches the element alone, and should after a reload: by its row, role and name,
// test id or CSS. It is empty if another frame has a match for each of those.
func (e Element) Durable(ctx context.Context, tab *browser.Tab) (string, error) {
	candidates, err := wire.Durable.In(ctx, tab, e.Frame, e.Ref)
	for _, candidate := range candidates {
		t, _ := Parse(candidate)
		if found, err := t.One(ctx, tab); err == nil && found.Frame == e.Frame && found.Ref == e.Ref {
			return candidate, nil
		}
	}
	return "", err
}
