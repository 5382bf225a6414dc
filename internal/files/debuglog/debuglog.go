// Package debuglog is the log that all of a user's Offstage processes write, in the home. It holds no call's arguments and
// no reply, and never goes to standard output. A log that cannot be written is left out, and fails nothing.
package debuglog

import (
	"context"
	"crypto/rand"
	"io"
	"log"
	"log/slog"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"offstage/internal/home"
	"offstage/internal/redact"
	"offstage/internal/reply"
)

// The parts of Offstage, one of which each line names.
const (
	Server = "server"
	Relay  = "relay"
	Worker = "worker"
)

const (
	maxValue = 2000
	delay    = 2 * time.Millisecond
)

var (
	logger atomic.Pointer[slog.Logger]
	// unwritten is held for reading by each line that is yet to be written.
	unwritten sync.RWMutex
	levels    = map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "error": slog.LevelError, "off": slog.LevelError + 1}
)

func init() { logger.Store(slog.New(slog.DiscardHandler)) }

// Start has this process log from that level up. What the standard logger prints, as after a panic, becomes an error there too.
func Start(dir home.Dir, level string) {
	options := &slog.HandlerOptions{Level: levels[level], ReplaceAttr: withoutSecrets}
	started := slog.New(slog.NewTextHandler(fileIn(dir), options)).With("pid", os.Getpid())
	logger.Store(started)
	log.SetOutput(io.MultiWriter(slog.NewLogLogger(started.Handler(), slog.LevelError).Writer(), os.Stderr))
}

func withoutSecrets(_ []string, attribute slog.Attr) slog.Attr {
	if attribute.Value.Kind() == slog.KindString {
		attribute.Value = slog.StringValue(reply.Clip(redact.Text(attribute.Value.String()), maxValue))
	}
	return attribute
}

type callKey struct{}

// WithCall gives a call its id. A call's steps keep that id.
func WithCall(ctx context.Context) context.Context {
	if ctx.Value(callKey{}) != nil {
		return ctx
	}
	return context.WithValue(ctx, callKey{}, strings.ToLower(rand.Text()[:8]))
}

// Traced returns the id of the call if its every step is to be logged, and otherwise "".
func Traced(ctx context.Context) string {
	if !logger.Load().Enabled(ctx, slog.LevelDebug) {
		return ""
	}
	id, _ := ctx.Value(callKey{}).(string)
	return id
}

// Call logs a line about the call, in the server.
func Call(ctx context.Context, level slog.Level, message string, attributes ...any) {
	logger.Load().Log(ctx, level, message, append([]any{"call", ctx.Value(callKey{}), "part", Server}, attributes...)...)
}

// CallLater is Call in a moment, so that a reply need not wait for the disk.
func CallLater(ctx context.Context, level slog.Level, message string, attributes ...any) {
	unwritten.RLock()
	time.AfterFunc(delay, func() {
		defer unwritten.RUnlock()
		Call(ctx, level, message, attributes...)
	})
}

// End waits for the lines of CallLater, which must not be used again.
func End() { unwritten.Lock() }

// Step logs what a part did for a call, if that is traced.
func Step(call, part, message string, attributes ...any) {
	if call != "" {
		logger.Load().Debug(message, append([]any{"call", call, "part", part}, attributes...)...)
	}
}
