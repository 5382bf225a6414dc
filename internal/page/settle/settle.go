// Package settle waits for a page on evidence: the requests, navigation, short timers, frames, animations and storage
// that an action began. When there are none it does not wait at all. The waiting itself happens in the extension.
package settle

import (
	"context"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Cap is the longest that a page is waited for after an action.
const Cap = 2 * time.Second

// Watch is the counting of what a tab begins, in the frames acted on and in the top one.
type Watch struct {
	tab    *browser.Tab
	frames []int
}

// Outcome is how a page stood when the wait ended. wire.Settled describes the fields that it shares.
type Outcome struct {
	Reacted, Noticed, Later, GoesOn, Unanswered, Starved bool
	Heard
	// Unfinished names what the page was still waiting for, if anything.
	Unfinished string
	Stopped    error
}

// Heard is what the watched frames heard and said.
type Heard struct {
	Clicked                bool
	Passed, Again, Invalid []string
}

func newWatch(tab *browser.Tab, frames []int) *Watch {
	all := append([]int{wire.MainFrame}, frames...)
	slices.Sort(all)
	return &Watch{tab: tab, frames: slices.Compact(all)}
}

// Begin starts counting. The action must follow at once.
func Begin(ctx context.Context, tab *browser.Tab, frames ...int) (*Watch, error) {
	w := newWatch(tab, frames)
	_, err := wire.Watch.On(ctx, tab, wire.Watching{Frames: w.frames})
	return w, err
}

// Add starts counting in one more frame.
func (w *Watch) Add(ctx context.Context, frame int) error {
	if slices.Contains(w.frames, frame) {
		return nil
	}
	w.frames = append(w.frames, frame)
	_, err := wire.Watch.On(ctx, w.tab, wire.Watching{Frames: []int{frame}, IsAdded: true})
	return err
}

// BeginLoad is Begin for a navigation: the new document counts its own work from its first script.
func BeginLoad(ctx context.Context, tab *browser.Tab) (*Watch, error) {
	_, err := wire.Watch.On(ctx, tab, wire.Watching{})
	return newWatch(tab, nil), err
}

// OfNavigation is the counting that wire.Navigate has begun by itself.
func OfNavigation(tab *browser.Tab) *Watch { return newWatch(tab, nil) }

// Loaded waits for a page that is still loading.
func Loaded(ctx context.Context, tab *browser.Tab) error {
	page, err := wire.ReadState.In(ctx, tab, wire.MainFrame, wire.None{})
	if err != nil || page.ReadyState == "complete" {
		return err
	}
	watch, err := BeginLoad(ctx, tab)
	if err == nil {
		_, err = watch.Wait(ctx, Cap)
	}
	return err
}

// Wait returns once the page has nothing left to do, or after limit. The reads are made then, in the same trip.
func (w *Watch) Wait(ctx context.Context, limit time.Duration, reads ...*wire.Pending) (Outcome, error) {
	return outcomeOf(w.converse(ctx, wire.Acting{Settling: wire.Settling{LimitMs: int(limit.Milliseconds())}}, reads))
}

// Try is Wait for a caller that goes on waiting if the outcome is Unfinished. The reads are then not made.
func (w *Watch) Try(ctx context.Context, limit time.Duration, reads ...*wire.Pending) (Outcome, error) {
	return outcomeOf(w.converse(ctx, wire.Acting{Settling: wire.Settling{LimitMs: int(limit.Milliseconds()), MayGoOn: true}}, reads))
}

// Dwell is Wait in the middle of a gesture, which a page may follow on an interval: each gets one more turn.
func (w *Watch) Dwell(ctx context.Context, limit time.Duration) error {
	_, err := outcomeOf(w.converse(ctx, wire.Acting{Settling: wire.Settling{LimitMs: int(limit.Milliseconds()), IsDwelling: true}}, nil))
	return err
}

// Delivery is how far input got.
type Delivery struct {
	// Err is why the input did not go out whole.
	Err error
	// WentOut is set if the page has had a press or a key, and IsRefused if the input never came to the page.
	WentOut, IsRefused bool
	// These two are as in wire.Acted.
	Aimed      *wire.Aimed
	IsWithheld bool
}

// Give is Begin, the input and Wait in one trip, after aiming at any presumed target. The error is why the page could not be
// followed after the input.
func Give(ctx context.Context, tab *browser.Tab, presumed *wire.Presumed, input *wire.Pending, reads ...*wire.Pending) (Delivery, Outcome, error) {
	acting := wire.Acting{Presumed: presumed, Input: &input.Step, Settling: wire.Settling{LimitMs: int(Cap.Milliseconds())}}
	acted, err := newWatch(tab, []int{input.Step.Frame}).converse(ctx, acting, reads)
	input.Result = acted.Input
	delivery := Delivery{WentOut: acted.InputWentOut, IsRefused: acted.IsRefused, Aimed: acted.Aimed, IsWithheld: acted.IsWithheld, Err: err}
	if acted.Input != nil && acted.Input.Error != nil {
		delivery.Err = acted.Input.Error
	}
	outcome, err := outcomeOf(acted, err)
	return delivery, outcome, err
}

func (w *Watch) converse(ctx context.Context, acting wire.Acting, reads []*wire.Pending) (wire.Acted, error) {
	acting.Settling.Frames = w.frames
	for _, read := range reads {
		acting.Reads = append(acting.Reads, read.Step)
	}
	acted, err := wire.Act.On(ctx, w.tab, acting)
	for i := range min(len(reads), len(acted.Reads)) {
		reads[i].Result = &acted.Reads[i]
	}
	return acted, err
}

func outcomeOf(acted wire.Acted, err error) (Outcome, error) {
	settled := acted.Settled
	outcome := Outcome{
		Reacted: settled.Reacted, Noticed: settled.Noticed, Later: settled.Later, GoesOn: settled.GoesOn, Starved: settled.Starved,
		Unanswered: settled.Unanswered,
		Heard:      Heard{Clicked: settled.Clicked, Passed: settled.Passed, Again: settled.Again, Invalid: settled.Invalid},
		Unfinished: describe(settled.Waiting),
	}
	if settled.Stopped != nil {
		outcome.Stopped = settled.Stopped
	}
	if acted.Lost != nil {
		err = acted.Lost
	}
	return outcome, err
}

func describe(waiting wire.Waiting) string {
	var parts []string
	add := func(is bool, what string) {
		if is {
			parts = append(parts, what)
		}
	}
	add(waiting.Navigation, "a navigation")
	add(waiting.Load && !waiting.Navigation, "its load event")
	add(waiting.Requests > 0, reply.Count(waiting.Requests, "request"))
	add(waiting.Transactions > 0, reply.Count(waiting.Transactions, "IndexedDB transaction"))
	add(waiting.Timers > 0, reply.Count(waiting.Timers, "timer"))
	add(waiting.Frames > 0, "animation frames")
	add(waiting.Animations > 0, reply.Count(waiting.Animations, "animation"))
	return strings.Join(parts, ", ")
}
