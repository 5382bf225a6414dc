package dispatch

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/files/debuglog"
	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
	"offstage/internal/transport/link"
)

// slack is what every call is given beyond its element timeout: time to act, settle and read the page again.
const slack = 5 * time.Second

// Dispatcher runs one agent's calls. Every call takes the same way, whether it comes from MCP, a shell or a step list.
type Dispatcher struct {
	registry *Registry
	agent    *browser.Agent
	files    *files.Gate
	// provided holds what tools share for as long as the agent lasts, by its type.
	provided map[reflect.Type]any
	// Recorder, if set, sees every call.
	Recorder Recorder
}

// Recorder is the agent's test sessions, as the dispatcher sees them.
type Recorder interface {
	// IsRecording reports whether a call must go through Record.
	IsRecording(context.Context) bool
	Record(ctx context.Context, call steps.Call, run func(context.Context) reply.Reply) reply.Reply
}

// NewDispatcher returns a dispatcher for the agent.
func NewDispatcher(registry *Registry, agent *browser.Agent, gate *files.Gate) *Dispatcher {
	return &Dispatcher{registry: registry, agent: agent, files: gate, provided: map[reflect.Type]any{}}
}

// Registry returns the tools that the dispatcher runs.
func (d *Dispatcher) Registry() *Registry { return d.registry }

// Provide gives the agent's calls a value to share. It must come before the first call.
func Provide[T any](d *Dispatcher, value *T) { d.provided[reflect.TypeFor[T]()] = value }

// Provided returns the value that Provide was given.
func Provided[T any](call Call) *T { return call.provided[reflect.TypeFor[T]()].(*T) }

// request is a call on its way through the stages, each of which fills in a part.
type request struct {
	name string
	args []byte

	tool     *Tool
	handle   string
	script   string
	sections []Section
	traits   steps.Traits
	given    map[string]any
	job
	call   Call
	reply  reply.Reply
	footer string
}

// A stage does its part and calls next, or stops the call with an error.
type stage func(ctx context.Context, r *request, next func(context.Context) error) error

// Call runs a tool. Whatever goes wrong, a panic included, is in the reply and ends that call alone.
func (d *Dispatcher) Call(ctx context.Context, name string, args []byte) (answer reply.Reply) {
	ctx = debuglog.WithCall(ctx)
	defer func(began time.Time) { logCall(ctx, answer, time.Since(began)) }(time.Now())
	run := func(ctx context.Context) reply.Reply { return d.answer(ctx, name, args) }
	err := fault.CatchIn(name, func() error {
		if d.Recorder != nil && d.Recorder.IsRecording(ctx) {
			answer = d.Recorder.Record(ctx, d.Describe(name, args), run)
		} else {
			answer = run(ctx)
		}
		return nil
	})
	if err != nil {
		return reply.Reply{Tool: name, Error: fault.From(err)}
	}
	return answer
}

// logCall leaves out the arguments and the result, which are the person's business. An error has been redacted.
func logCall(ctx context.Context, answer reply.Reply, took time.Duration) {
	attributes := []any{"tool", answer.Tool, "tab", answer.Tab, "ms", took.Milliseconds()}
	if answer.Error == nil {
		debuglog.CallLater(ctx, slog.LevelInfo, "done", attributes...)
	} else {
		debuglog.Call(ctx, slog.LevelError, "failed", append(attributes, "code", answer.Error.Code, "cause", reply.Clip(answer.Error.Message, 300))...)
	}
}

func (d *Dispatcher) answer(ctx context.Context, name string, args []byte) reply.Reply {
	ctx, notes := reply.Collect(reply.HidingInProgress(ctx, d.agent.Secrets))
	r := &request{name: name, args: args, reply: reply.Reply{Tool: name}}
	r.call = Call{Agent: d.agent, Files: d.files, Settings: d.agent.Settings, Steps: d, provided: d.provided, registry: d.registry}
	err := chain(ctx, r, recoverPanic, explainLostLink, d.validate, d.checkPolicy, d.takeTab, setDeadline, addSections, run)
	r.reply.Error = fault.From(err)
	d.agent.TellNews(ctx)
	r.reply.Notes = notes()
	if r.footer != "" {
		r.reply.Notes = append(r.reply.Notes, r.footer)
	}
	// All of every reply passes here. A list of steps is made of replies that have.
	if _, isSteps := r.reply.Result.(steps.Log); isSteps || r.given["revealValues"] == true {
		return r.reply
	}
	return r.reply.Hiding(d.agent.Secrets())
}

// Check refuses what Call would refuse before reaching a browser, and runs nothing.
func (d *Dispatcher) Check(ctx context.Context, name string, args []byte) error {
	return chain(ctx, &request{name: name, args: args}, recoverPanic, d.validate, d.checkPolicy)
}

func chain(ctx context.Context, r *request, stages ...stage) error {
	if len(stages) == 0 {
		return nil
	}
	return stages[0](ctx, r, func(ctx context.Context) error { return chain(ctx, r, stages[1:]...) })
}

// recoverPanic keeps the notes of a call that panics, and lets a test session log it.
func recoverPanic(ctx context.Context, r *request, next func(context.Context) error) error {
	return fault.CatchIn(r.name, func() error { return next(ctx) })
}

// explainLostLink turns a lost link into a failure that says whether anything may have happened.
func explainLostLink(ctx context.Context, r *request, next func(context.Context) error) error {
	err := next(ctx)
	switch {
	case errors.Is(err, link.ErrDropped) && r.tool.Effect != Reads:
		return fault.New(fault.OutcomeUnknown, "%v during the call, so it may have happened. Look before repeating it.", link.ErrDropped)
	case errors.Is(err, link.ErrDropped), errors.Is(err, link.ErrUnsent):
		return fault.New(fault.NoBrowser, `%v. Call again; if it stays down, run "offstage doctor".`, link.ErrUnsent)
	}
	return err
}

func (d *Dispatcher) validate(ctx context.Context, r *request, next func(context.Context) error) (err error) {
	if r.tool, err = d.registry.Find(r.name); err != nil {
		return err
	}
	args, err := r.tool.Schema.conform(r.args)
	if err != nil {
		return err
	}
	r.given = args
	r.handle, _ = args["tab"].(string)
	r.script = r.tool.Schema.scriptIn(args)
	if names, ok := args["include"].(string); ok && r.tool.Effect == Acts {
		if r.sections, err = d.registry.findSections(names); err != nil {
			return err
		}
	}
	exact, err := lenient.Marshal(args)
	if err != nil {
		return err
	}
	r.traits = r.tool.traits(exact)
	if r.job, err = r.tool.bind(exact, d.agent.Settings); err != nil {
		return err
	}
	return next(ctx)
}

// takeTab tries once more if it finds that the link has just gone, or the tab of a call that can open another. The call has not
// begun, so nothing is done twice.
func (d *Dispatcher) takeTab(ctx context.Context, r *request, next func(context.Context) error) error {
	ctx = browser.WithIntent(ctx, browser.Intent{Tool: r.name, Acts: r.tool.Effect != Reads && !r.traits.IsCheck, Changes: r.changes || r.script != ""})
	hasBegun := false
	err := d.inTab(ctx, r, func(ctx context.Context) error {
		hasBegun = true
		return next(ctx)
	})
	isRefused := errors.As(err, new(browser.NotBegunError))
	isLinkDown := errors.Is(err, link.ErrDropped) || errors.Is(err, link.ErrUnsent)
	if isLinkDown && (isRefused || !hasBegun) {
		return d.inTab(ctx, r, next)
	}
	if canOpenAnother := r.handle == "" && r.tabUse == Opened; isRefused && canOpenAnother && d.agent.ForgetIfLost(ctx, r.call.Tab) {
		return d.inTab(ctx, r, next)
	}
	return err
}

func (d *Dispatcher) inTab(ctx context.Context, r *request, next func(context.Context) error) error {
	if r.tabUse == NoTab {
		// One that arranges may change which tab a later call is for.
		if r.tool.Effect != Arranges {
			browser.LetLaterCallsBegin(ctx)
		}
		return next(ctx)
	}
	if r.handle == "" {
		r.handle = steps.Tab(ctx)
	}
	tab, err := d.tabFor(ctx, r)
	if err != nil {
		return err
	}
	if tab == nil {
		return next(ctx)
	}
	r.call.Tab, r.reply.Tab = tab, tab.Handle
	var unlock func()
	if r.tabUse == Unlocked {
		ctx, unlock = tab.LockOrPass(ctx)
	} else if ctx, unlock, err = tab.Lock(ctx); err != nil {
		return err
	}
	defer unlock()
	if r.tabUse == Stepped {
		return next(steps.InTab(ctx, r.handle))
	}
	extras := browser.Extras{Deed: func(err error) string { return d.deedOf(r, err) }}
	// A section, and the check of --read-only, look at the tab before the work does.
	extras.BeginsWithRequest = r.beginsWithRequest && len(r.sections) == 0 && (!r.call.Settings.ReadOnly || r.tool.Effect == Reads)
	if r.tool.Effect == Acts && r.call.Settings.Footer {
		extras.Log = &d.registry.footer.Query
	}
	caused, err := tab.DuringWith(ctx, extras, next)
	// An action that was refused has caused nothing. Any other has a footer, since it may have sent something.
	if caused != nil && (r.reply.Result != nil || fault.Is(err, fault.ScriptError, fault.OutcomeUnknown, fault.PageChanged)) {
		r.footer = d.registry.footer.Text(tab, *caused)
	}
	return err
}

func (d *Dispatcher) tabFor(ctx context.Context, r *request) (*browser.Tab, error) {
	switch {
	case r.handle == "" && r.tabUse == Opened:
		return d.agent.CurrentOrNew(ctx)
	case r.handle == "" && r.tabUse == Stepped:
		return d.agent.Current(ctx)
	}
	return d.agent.Tab(ctx, r.handle)
}

// setDeadline gives the call its deadline, counted from when it has its tab. Steps each have their own.
func setDeadline(ctx context.Context, r *request, next func(context.Context) error) error {
	if r.tabUse == Stepped {
		return next(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, timing.Ms(r.call.Settings.ElementTimeoutMs)+slack+r.extraTimeout)
	defer cancel()
	return next(ctx)
}

// addSections adds the sections asked for. One that fails does not fail the action.
func addSections(ctx context.Context, r *request, next func(context.Context) error) error {
	finishers := make([]func(context.Context) (reply.Result, error), len(r.sections))
	for i, section := range r.sections {
		finishers[i] = section.Prepare(ctx, r.call)
	}
	if err := next(ctx); err != nil {
		return err
	}
	for i, finish := range finishers {
		section := reply.Section{Name: r.sections[i].Name}
		if result, err := finish(ctx); err != nil {
			section.Error = fault.From(err)
		} else {
			section.Result = result
		}
		r.reply.Sections = append(r.reply.Sections, section)
	}
	return nil
}

func run(ctx context.Context, r *request, _ func(context.Context) error) error {
	result, err := r.work(ctx, r.call)
	if _, isPartial := result.(reply.Partial); err == nil || isPartial && result.Text() != "" {
		r.reply.Result = result
	}
	// Every browser test fails on a line on the server's standard error, so no result can stay out of the generated types.
	isIt := func(declared reply.Result) bool { return reflect.TypeOf(declared) == reflect.TypeOf(result) }
	if r.reply.Result != nil && !slices.ContainsFunc(r.tool.Returns, isIt) {
		slog.Error("a result's type is not among its tool's Returns", "tool", r.name, "type", reflect.TypeOf(result))
	}
	return err
}
