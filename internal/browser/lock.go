package browser

import (
	"context"
	"time"

	"offstage/internal/fault"
	"offstage/internal/timing"
)

// A tab's calls run one at a time, in the order in which they were sent. Which tab a call is for is not known when it
// arrives, so it passes two queues: it keeps its place among the arrivals until it has one in its tab's queue.

const (
	// A call waits this long for one that is ahead of it. One that already holds another tab waits only nestedQueueTime: the
	// call ahead may be waiting for that tab in turn.
	queueTime       = 30 * time.Minute
	nestedQueueTime = 5 * time.Second
	// passingTime is how long a call that can free a stuck tab waits before it passes those ahead.
	passingTime = 3 * time.Second
)

type arrivalKey struct{}

// lockKey marks a context that holds the tab's lock or, with a nil tab, any tab's.
type lockKey struct{ tab *Tab }

// WithArrival returns the context of a call that has a place among the arrivals.
func WithArrival(ctx context.Context, place *timing.Place) context.Context {
	return context.WithValue(ctx, arrivalKey{}, place)
}

// LetLaterCallsBegin gives up the call's place among the arrivals.
func LetLaterCallsBegin(ctx context.Context) {
	place, _ := ctx.Value(arrivalKey{}).(*timing.Place)
	place.Leave()
}

// Lock waits for the calls ahead of this one. The lock travels in the returned context, so that a call's own steps
// pass it.
func (t *Tab) Lock(ctx context.Context) (locked context.Context, unlock func(), err error) {
	limit := queueTime
	if ctx.Value(lockKey{}) != nil {
		limit = nestedQueueTime
	}
	return t.lockWithin(ctx, limit)
}

// LockOrPass is Lock for a call that must run even if the one ahead is stuck, as closing the tab must.
func (t *Tab) LockOrPass(ctx context.Context) (locked context.Context, unlock func()) {
	locked, unlock, err := t.lockWithin(ctx, passingTime)
	if err != nil {
		return ctx, func() {}
	}
	return locked, unlock
}

func (t *Tab) lockWithin(ctx context.Context, limit time.Duration) (locked context.Context, unlock func(), err error) {
	if ctx.Value(lockKey{t}) != nil {
		return ctx, func() {}, nil
	}
	place := t.queue.Join()
	LetLaterCallsBegin(ctx)
	// The limit is on any one call ahead, not on all of them together.
	for ahead := (*timing.Place)(nil); ahead != t.queue.First() && ctx.Err() == nil; {
		ahead = t.queue.First()
		waiting, cancel := context.WithTimeout(ctx, limit)
		err := place.Wait(waiting)
		cancel()
		if err == nil {
			return context.WithValue(context.WithValue(ctx, lockKey{}, true), lockKey{t}, true), place.Leave, nil
		}
	}
	place.Leave()
	if ctx.Err() != nil {
		return ctx, nil, ctx.Err()
	}
	return ctx, nil, fault.New(fault.Timeout, "tab %s was busy with another call for %v, so this one did not begin. "+
		"Call again once that has ended.", t.Handle, limit)
}
