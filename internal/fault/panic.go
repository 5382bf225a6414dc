package fault

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A panic in any goroutine ends the whole server, and with it every agent's work. So each goroutine of ours begins in
// this file, and a test holds that.

// Catch runs work, and turns a panic in it into an Internal error. The stack goes to the log.
func Catch(work func() error) error { return CatchIn("the call", work) }

// CatchIn is Catch for work with a name, such as a tool's.
func CatchIn(name string, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a bug in Offstage caused a panic", "in", name, "cause", cause, "stack", string(debug.Stack()))
			err = New(Internal, "%s hit a bug in Offstage (%v). Look at the page before repeating it; "+
				"the server's log has the details.", name, cause)
		}
	}()
	return work()
}

// Logged returns work with its panic only logged, for a timer's callback.
func Logged(work func()) func() {
	return func() {
		_ = Catch(func() error { // Catch has logged it, and nobody waits to be told.
			work()
			return nil
		})
	}
}

// Go runs work in a goroutine that no call waits for. A panic ends that goroutine alone.
func Go(work func()) { go Logged(work)() }

// Group runs parts of one call side by side. A panic in a part is raised again by Wait, and so fails that call.
type Group struct {
	running  sync.WaitGroup
	mu       sync.Mutex
	panicked error
}

// Go starts a part.
func (g *Group) Go(part func()) {
	g.running.Go(func() {
		err := Catch(func() error {
			part()
			return nil
		})
		if err != nil {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.panicked = err
		}
	})
}

// Wait returns once every part has ended.
func (g *Group) Wait() {
	g.running.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.panicked != nil {
		panic(g.panicked)
	}
}

// ErrorGroup is an errgroup.Group in which a panic is the part's error.
type ErrorGroup struct{ *errgroup.Group }

// NewErrorGroup returns a group, and a context that its first failure cancels.
func NewErrorGroup(ctx context.Context) (ErrorGroup, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	return ErrorGroup{group}, ctx
}

// Go starts a part.
func (g ErrorGroup) Go(part func() error) { g.Group.Go(func() error { return Catch(part) }) }
