package reply

import (
	"context"

	"offstage/internal/redact"
)

type progressKey struct{}

// Reporter tells a caller how far its call has got.
type Reporter func(done, total int, message string)

// WithProgress returns a context whose Progress goes to report.
func WithProgress(ctx context.Context, report Reporter) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// HidingInProgress returns a context whose Progress redacts those values.
func HidingInProgress(ctx context.Context, secrets func() []string) context.Context {
	report, ok := ctx.Value(progressKey{}).(Reporter)
	if !ok {
		return ctx
	}
	return WithProgress(ctx, func(done, total int, message string) { report(done, total, redact.Known(message, secrets())) })
}

// Progress reports on long work, if the caller asked to hear of it.
func Progress(ctx context.Context, done, total int, message string) {
	if report, ok := ctx.Value(progressKey{}).(Reporter); ok {
		report(done, total, message)
	}
}
