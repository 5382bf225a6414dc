package wire

import (
	"context"
	"reflect"
)

//go:generate go run ../../scripts/tsgen ../../extension/src/wire.gen.ts

// Side says who handles an operation.
type Side string

// The sides.
const (
	SideBrowser Side = "Browser" // The worker, about no tab in particular.
	SideTab     Side = "Tab"     // The worker, on a tab that the agent holds.
	SidePage    Side = "Page"    // The page script, in one frame of such a tab.
	SideProbe   Side = "Probe"   // A bundle that joins the page script when it is first needed.
	SideEvent   Side = "Event"   // The server: the worker sends it unasked.
)

// PagePrefix begins the name of every PageOp.
const PagePrefix = "page."

// BrowserOp is a request to the worker, with parameters P and result R.
type BrowserOp[P, R any] string

// TabOp is a request to the worker about a held tab.
type TabOp[P, R any] string

// PageOp is a request to the page script in one frame.
type PageOp[P, R any] string

// Caller sends a request with params as its body and decodes the answer into result.
type Caller interface {
	Call(ctx context.Context, request Message, params, result any) error
}

// Ask runs the operation over a link.
func (op BrowserOp[P, R]) Ask(ctx context.Context, link Caller, params P) (result R, err error) {
	err = link.Call(ctx, Message{Op: string(op)}, &params, &result)
	return result, err
}

// On runs the operation on a tab.
func (op TabOp[P, R]) On(ctx context.Context, tab Caller, params P) (result R, err error) {
	err = tab.Call(ctx, Message{Op: string(op)}, &params, &result)
	return result, err
}

// In runs the operation in one frame of a tab.
func (op PageOp[P, R]) In(ctx context.Context, tab Caller, frame int, params P) (result R, err error) {
	err = tab.Call(ctx, Message{Op: string(op), Frame: frame}, &params, &result)
	return result, err
}

// Event is a message with payload P that the worker sends unasked.
type Event[P any] string

// None is the parameters or result of an operation that has none.
type None struct{}

// Declaration describes one operation to the TypeScript generator.
type Declaration struct {
	Side           Side
	Name           string
	Params, Result reflect.Type
	Traits         []Trait
}

// Declarations lists every operation, and Enums the values of every string type with a fixed set of them.
var (
	Declarations []Declaration
	Enums        = map[reflect.Type][]string{}
)

func declare[P, R any](side Side, name string, traits ...Trait) string {
	Declarations = append(Declarations, Declaration{side, name, reflect.TypeFor[P](), reflect.TypeFor[R](), traits})
	return name
}

func browserOp[P, R any](name string, traits ...Trait) BrowserOp[P, R] {
	return BrowserOp[P, R](declare[P, R](SideBrowser, name, traits...))
}

func tabOp[P, R any](name string, traits ...Trait) TabOp[P, R] {
	return TabOp[P, R](declare[P, R](SideTab, name, traits...))
}

func pageOp[P, R any](name string, traits ...Trait) PageOp[P, R] {
	return PageOp[P, R](declare[P, R](SidePage, PagePrefix+name, traits...))
}

// probeOp is handled in extension/src/probes, in the folder that probe names.
func probeOp[P, R any](probe, name string) PageOp[P, R] {
	return PageOp[P, R](declare[P, R](SideProbe, PagePrefix+probe+"/"+name))
}

func event[P any](name string) Event[P] { return Event[P](declare[P, None](SideEvent, name)) }

func enum[T ~string](value T) T {
	kind := reflect.TypeFor[T]()
	Enums[kind] = append(Enums[kind], string(value))
	return value
}
