// Package dispatch turns a declaration into a tool: its schema, its checked arguments, and its way through the dispatcher.
package dispatch

import (
	"context"
	"reflect"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/files"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/wire"
)

// Effect is what a tool can do to a page.
type Effect int

const (
	// Reads leaves the page as it was.
	Reads Effect = iota
	// Arranges changes tabs or settings, but does nothing in a page.
	Arranges
	// Acts does something in a page, which cannot be taken back. Such a tool takes include.
	Acts
	// Destroys clicks or types all over a copy of a page, which can change or delete the site's data.
	Destroys
)

// TabUse is how a tool comes by its tab.
type TabUse int

const (
	// Locked waits its turn on the tab that the tab argument names, or else the current one.
	Locked TabUse = iota
	// Opened is Locked, but opens a tab for an agent that has none.
	Opened
	// Unlocked does not wait, because it frees or reports on a tab that another call may be stuck in.
	Unlocked
	// Stepped holds the lock of a tab, if there is one, for the steps that it runs.
	Stepped
	// NoTab gives no tab and no tab argument.
	NoTab
)

// Call is what a tool works with.
type Call struct {
	Agent    *browser.Agent
	Tab      *browser.Tab
	Files    *files.Gate
	Settings config.Settings
	// Steps runs other tools through the same dispatcher.
	Steps steps.Runner

	provided map[reflect.Type]any
	registry *Registry
}

// ToolNames lists every tool, offered or not.
func (c Call) ToolNames() []string { return c.registry.names() }

// Spec declares a tool. The fields of A are its arguments; schema.go lists their tags. If A has a method
// Check() error, a call that fails it is refused before a browser is reached.
type Spec[A any] struct {
	Name   string
	Doc    string
	Effect Effect
	Tab    TabUse
	// AllowedInReadOnly picks out the calls that --read-only allows. Without it, those are the calls whose Effect is Reads.
	AllowedInReadOnly func(A) bool
	// NeedsNoTab, if set, picks out the calls that need no tab, and so no browser.
	NeedsNoTab func(A) bool
	// OpensTab, if set, picks out the calls whose Tab is Opened, whatever it is for the others.
	OpensTab func(A) bool
	// ExtraTimeout is how long the call's own work may last, on top of the time for finding an element and settling.
	ExtraTimeout func(A, config.Settings) time.Duration
	// Traits, if set, says what kind of call this is to test sessions and flows. It is also asked of a call that will be
	// refused, whose arguments are then zero.
	Traits func(A) steps.Traits
	// BeginsWithRequest, if set, picks out the calls that can save a trip, as in browser.Extras.
	BeginsWithRequest func(A) bool
	// Prompt, if set, is a way of working that centres on the tool, and is offered with it.
	Prompt *Prompt
	// Verb is its command in a shell, with the arguments that need no name there: "type target text". One in brackets may be left out.
	Verb string
	// Offered hides the tool when it returns false.
	Offered func(config.Settings) bool
	// Returns has a value of each type that Run's result can have. Scripts rely on their fields, which may only grow.
	Returns []reply.Result
	// Run's result is dropped when it fails, unless it is a reply.Partial.
	Run func(context.Context, Call, A) (reply.Result, error)
}

// Prompt is an MCP prompt about one page.
type Prompt struct {
	Name, Title, Doc string
	// Text is the message for the page at an address, which may be empty for the current one.
	Text func(url string, settings config.Settings) string
}

// Always picks out all of a tool's calls.
func Always[A any](A) bool { return true }

// Declaration is a Spec of any arguments.
type Declaration interface {
	define(sections []Section) *Tool
	// VerbName is the name of the tool's short command, if it has one.
	VerbName() string
}

// Group is a set of tools that --tools offers or hides together.
type Group struct {
	Name  string
	Tools []Declaration
}

// Section is an extra that any acting tool adds to its reply when include names it.
type Section struct {
	Name string
	// Prepare runs before the action, and returns what to run after it.
	Prepare func(context.Context, Call) func(context.Context) (reply.Result, error)
}

// Footer ends the reply to every action with what it finds in the log, unless the settings turn it off.
type Footer struct {
	Query wire.LogQuery
	// Text is given the part of the log that the action caused. It is empty if there is nothing to say.
	Text func(*browser.Tab, wire.Log) string
}

// Tool is a declared tool, ready to list and to call.
type Tool struct {
	Name, Doc, Group string
	Effect           Effect
	Schema           *Schema
	Prompt           *Prompt
	Returns          []reply.Result
	Verb             string

	offered       func(config.Settings) bool
	alwaysChanges bool
	tabUse        TabUse
	traits        func(args []byte) steps.Traits
	// bind checks arguments that fit the schema.
	bind func(args []byte, settings config.Settings) (job, error)
}

// job is a tool with its arguments.
type job struct {
	work         func(context.Context, Call) (reply.Result, error)
	extraTimeout time.Duration
	tabUse       TabUse
	// changes is set for a call that --read-only refuses.
	changes           bool
	beginsWithRequest bool
}

// VerbName implements Declaration.
func (s Spec[A]) VerbName() string {
	name, _, _ := strings.Cut(s.Verb, " ")
	return name
}

func (s Spec[A]) define(sections []Section) *Tool {
	schema := schemaOf(reflect.TypeFor[A]())
	if s.Effect == Acts && s.Tab != Stepped && len(sections) > 0 {
		schema.add("include", &Schema{Type: "string"})
	}
	if s.Tab != NoTab {
		schema.add("tab", &Schema{Type: "string"})
	}
	return &Tool{
		Name: s.Name, Doc: s.Doc, Effect: s.Effect, Schema: schema, Prompt: s.Prompt, Returns: s.Returns, Verb: s.Verb,
		offered: s.Offered, alwaysChanges: s.Effect != Reads && s.AllowedInReadOnly == nil, tabUse: s.Tab, bind: s.bind, traits: s.traits,
	}
}

func (s Spec[A]) traits(data []byte) steps.Traits {
	if s.Traits == nil {
		return steps.Traits{}
	}
	var args A
	_ = unmarshal(data, &args) // They fit the schema, or are only a tab.
	return s.Traits(args)
}

func (s Spec[A]) bind(data []byte, settings config.Settings) (job, error) {
	var args A
	if err := unmarshal(data, &args); err != nil {
		return job{}, err
	}
	if checker, ok := any(args).(interface{ Check() error }); ok {
		if err := checker.Check(); err != nil {
			return job{}, err
		}
	}
	j := job{tabUse: s.Tab, work: func(ctx context.Context, call Call) (reply.Result, error) { return s.Run(ctx, call, args) }}
	j.changes = s.Effect != Reads
	if s.AllowedInReadOnly != nil {
		j.changes = !s.AllowedInReadOnly(args)
	}
	j.beginsWithRequest = s.BeginsWithRequest != nil && s.BeginsWithRequest(args)
	if s.ExtraTimeout != nil {
		j.extraTimeout = s.ExtraTimeout(args, settings)
	}
	if s.OpensTab != nil && s.OpensTab(args) {
		j.tabUse = Opened
	}
	if s.NeedsNoTab != nil && s.NeedsNoTab(args) {
		j.tabUse = NoTab
	}
	return j, nil
}
